#include "compiler/tools/pack/windows_program.h"

#include <stdexcept>

#include "runtime/value/little_endian.h"

// The offsets are those of Microsoft's "PE Format".

namespace ssf::pack {
namespace {

using little_endian::get;
using little_endian::set;

constexpr std::uint64_t kPointsToTable = 0x80000000;
constexpr std::size_t kTableSize = 16, kEntrySize = 8, kSectionHeaderSize = 40;

constexpr std::size_t rounded_up(std::size_t size, std::size_t step) { return (size + step - 1) / step * step; }

// A section of resources, whose first byte is loaded at `address`.
struct Tree {
    std::string bytes;
    std::size_t address;

    void read(std::size_t at, std::string& data) const {
        data = bytes.substr(get<4>(bytes, at) - address, get<4>(bytes, at + 4));
    }

    template <class Child>
    void read(std::size_t at, std::map<ResourceId, Child>& table) const {
        for (std::size_t index = 0; index < get<2>(bytes, at + 12) + get<2>(bytes, at + 14); ++index) {
            const std::size_t entry = at + kTableSize + index * kEntrySize;
            read(get<4>(bytes, entry + 4) & ~kPointsToTable, table[read_id(get<4>(bytes, entry))]);
        }
    }

    ResourceId read_id(std::size_t id) const {
        if (id < kPointsToTable) return static_cast<std::uint16_t>(id);
        const std::size_t at = id - kPointsToTable;
        std::u16string name(get<2>(bytes, at), 0);
        for (std::size_t i = 0; i < name.size(); ++i) name[i] = static_cast<char16_t>(get<2>(bytes, at + 2 + 2 * i));
        return name;
    }

    // These return what an entry holds to point there.
    std::size_t write(const std::string& data) {
        const std::size_t at = align();
        little_endian::append<4>(bytes, address + at + kTableSize, data.size(), 0, 0);
        bytes += data;
        return at;
    }

    template <class Child>
    std::size_t write(const std::map<ResourceId, Child>& table) {
        const std::size_t at = align();
        bytes.resize(at + kTableSize + table.size() * kEntrySize);
        std::size_t entry = at + kTableSize;
        for (const auto& [id, child] : table) {
            const std::size_t count = at + (std::holds_alternative<std::u16string>(id) ? 12 : 14);
            set<2>(bytes, count, get<2>(bytes, count) + 1);
            set<4>(bytes, entry, write_id(id));
            set<4>(bytes, entry + 4, write(child));
            entry += kEntrySize;
        }
        return at | kPointsToTable;
    }

    std::size_t write_id(const ResourceId& id) {
        const auto* name = std::get_if<std::u16string>(&id);
        if (name == nullptr) return std::get<std::uint16_t>(id);
        const std::size_t at = align();
        little_endian::append<2>(bytes, name->size());
        for (const char16_t unit : *name) little_endian::append<2>(bytes, unit);
        return at | kPointsToTable;
    }

    std::size_t align() {
        bytes.resize(rounded_up(bytes.size(), 8));
        return bytes.size();
    }
};

}  // namespace

void add_resources(std::string& program, Resources more) {
    constexpr std::size_t kSize = 8, kAddress = 12, kSizeInFile = 16, kPlaceInFile = 20;
    constexpr std::size_t kImageSize = 56, kChecksum = 64, kResourceTable = 128, kRelocationTable = 152;
    const std::size_t head = get<4>(program, 60), optional = head + 24;
    const std::size_t page = get<4>(program, optional + 32), block = get<4>(program, optional + 36);
    const std::size_t end = optional + get<2>(program, head + 20) + get<2>(program, head + 6) * kSectionHeaderSize;
    const std::size_t relocations = end - kSectionHeaderSize, resources = relocations - kSectionHeaderSize;
    // Nothing points into these two but the header, so the first can grow and the second move.
    if (program.compare(resources, 5, ".rsrc") != 0 || program.compare(relocations, 6, ".reloc") != 0) {
        throw std::runtime_error("cannot give the game its icon: the program does not end in .rsrc and .reloc");
    }
    const auto contents = [&](std::size_t section) {
        return program.substr(get<4>(program, section + kPlaceInFile), get<4>(program, section + kSize));
    };
    Tree tree{contents(resources), static_cast<std::size_t>(get<4>(program, resources + kAddress))};
    const std::string moved = contents(relocations);
    Resources all;
    tree.read(0, all);
    all.merge(more);
    tree.bytes.clear();
    tree.write(all);

    program.resize(get<4>(program, resources + kPlaceInFile));
    std::size_t address = tree.address;
    const auto place = [&](std::size_t section, std::size_t table, const std::string& bytes) {
        set<4>(program, optional + table, address);
        set<4>(program, section + kAddress, address);
        set<4>(program, section + kSize, bytes.size());
        set<4>(program, section + kPlaceInFile, program.size());
        set<4>(program, section + kSizeInFile, rounded_up(bytes.size(), block));
        program += bytes;
        program.resize(rounded_up(program.size(), block));
        address += rounded_up(bytes.size(), page);
    };
    place(resources, kResourceTable, tree.bytes);
    set<4>(program, optional + kResourceTable + 4, tree.bytes.size());
    place(relocations, kRelocationTable, moved);
    set<4>(program, optional + kImageSize, address);
    // Windows checks it only for drivers, and 0 stands for none.
    set<4>(program, optional + kChecksum, 0);
}

}  // namespace ssf::pack
