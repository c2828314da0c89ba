#include "runtime/image/image.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <utility>
#include <vector>

#include "runtime/image/interpreter.h"
#include "runtime/value/hash.h"
#include "runtime/verify/verify.h"

namespace ssf {
namespace {

static_assert(std::endian::native == std::endian::little, "an image's tables are used where they lie");

struct ImageHead {
    std::array<char, 8> magic = {'S', 'S', 'F', 'S', 'T', 'O', 'R', 'Y'};
    abi::Word format = kImageFormat;
    abi::Word declarations = SSF_DECLARATIONS;
    std::uint64_t size = 0, checksum = 0;  // Of the contents.
};

constexpr std::size_t padded(std::size_t size) { return size + (0 - size) % kImageAlignment; }

template <class Rows>
void append_section(std::string& out, const Rows& rows) {
    const auto* first = std::to_address(rows.begin());
    const std::uint64_t count = static_cast<std::uint64_t>(rows.end() - rows.begin());
    out.append(reinterpret_cast<const char*>(&count), sizeof count);
    if (count != 0) out.append(reinterpret_cast<const char*>(first), static_cast<std::size_t>(count) * sizeof *first);
    out.resize(padded(out.size()));
}

void fill_head(std::string& image) {
    const std::string_view contents = image_contents(image);
    const ImageHead head{.size = contents.size(), .checksum = hash_bytes(contents)};
    std::memcpy(image.data(), &head, sizeof head);
}

void require_intact(std::string_view image) {
    const ImageHead own;
    if (!image.starts_with({own.magic.data(), own.magic.size()}))
        throw ImageError(image.empty() ? "it is empty" : "it is not a story image");
    if (image.size() < sizeof own) throw ImageError("it is cut short");
    std::array<char, sizeof own> bytes{};
    image.copy(bytes.data(), bytes.size());
    const auto head = std::bit_cast<ImageHead>(bytes);
    if (head.format != own.format || head.declarations != own.declarations)
        throw ImageError("it was made by another version of SSF than this player");
    const std::string_view contents = image_contents(image);
    if (head.size > contents.size()) {
        throw ImageError("it is cut short: " + std::to_string(head.size - contents.size()) + " bytes are missing");
    }
    if (head.size < contents.size()) throw ImageError("it is damaged: it goes on past its end");
    if (head.checksum != hash_bytes(contents)) throw ImageError("it is damaged: its checksum is wrong");
}

template <class Row>
abi::Table<Row> take_section(std::string_view& rest, const char* name) {
    std::uint64_t count = abi::kNone;
    if (rest.size() >= sizeof count) {
        std::memcpy(&count, rest.data(), sizeof count);
        rest.remove_prefix(sizeof count);
    }
    if (count >= abi::kNone || count > rest.size() / sizeof(Row))
        throw ImageError(std::string("it is damaged: the section `") + name + "` runs past its end");
    const abi::Table<Row> table{reinterpret_cast<const Row*>(rest.data()), static_cast<abi::Word>(count)};
    rest.remove_prefix(std::min(rest.size(), padded(table.count * sizeof(Row))));
    return table;
}

template <class Row>
void copy_section(std::string_view& rest, const char* name, std::vector<Row>& rows) {
    const abi::Table<Row> table = take_section<Row>(rest, name);
    rows.assign(table.begin(), table.end());
}

struct LoadedImage {
    std::shared_ptr<const void> owner;
    abi::Story story{};
    std::optional<Interpreter> interpreter;
};

}  // namespace

std::shared_ptr<const abi::Story> read_image(std::string bytes) {
    // An image is too long to lie in the string itself, so it is aligned for any row.
    const auto owner = std::make_shared<const std::string>(std::move(bytes));
    return read_image(*owner, owner);
}

std::shared_ptr<const abi::Story> read_image(std::string_view bytes, std::shared_ptr<const void> owner) {
    require_intact(bytes);
    const auto loaded = std::make_shared<LoadedImage>();
    loaded->owner = std::move(owner);
    abi::Story& story = loaded->story;
    std::string_view rest = image_contents(bytes);

    const abi::Table<abi::Header> header = take_section<abi::Header>(rest, "header");
    if (header.count != 1) throw ImageError("it is damaged: it has no single header");
    story.header = header[0];
#define SSF_TAKE(Row, name) story.name = take_section<abi::Row>(rest, #name);
    SSF_TABLES(SSF_TAKE)
#undef SSF_TAKE
    bytecode::Logic logic;
    copy_section(rest, "starts", logic.starts);
    copy_section(rest, "instructions", logic.instructions);
    copy_section(rest, "constants", logic.constants);
    const abi::Table<char> text = take_section<char>(rest, "text");
    story.text = text.rows;
    if (!rest.empty()) throw ImageError("it is damaged: it goes on past its last section");

    if (const auto flaw = find_flaw(story, text.count, logic)) throw ImageError("it is damaged " + *flaw);
    loaded->interpreter.emplace(std::move(logic)).attach(story);
    return {loaded, &story};
}

std::string image_of(const abi::Story& story, std::string_view text, const bytecode::Logic& logic) {
    std::string image(sizeof(ImageHead), 0);
    append_section(image, abi::Table<abi::Header>{&story.header, 1});
#define SSF_APPEND(Row, name) append_section(image, story.name);
    SSF_TABLES(SSF_APPEND)
#undef SSF_APPEND
    append_section(image, logic.starts);
    append_section(image, logic.instructions);
    append_section(image, logic.constants);
    append_section(image, text);
    fill_head(image);
    return image;
}

std::string_view image_contents(std::string_view image) {
    return image.substr(std::min(image.size(), sizeof(ImageHead)));
}

std::string image_around(std::string_view contents) {
    std::string image(sizeof(ImageHead), 0);
    fill_head(image.append(contents));
    return image;
}

}  // namespace ssf
