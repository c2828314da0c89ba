#include "runtime/core/saves/persistent.h"

#include <algorithm>
#include <utility>

#include "runtime/core/saves/archive.h"
#include "runtime/core/saves/format_1/layout.h"
#include "runtime/value/hash.h"

namespace ssf::core {
namespace {

constexpr FileKind kPersistentFile{"SSF data", 2, "a game's persistent data"};
constexpr const char* kMainName = "persistent.data";
constexpr const char* kBackupName = "persistent.backup";

}  // namespace

struct Persistent::File {
    std::vector<std::pair<std::string, Stored>> values;
    std::vector<std::string> endings, pictures;
    std::vector<std::pair<std::uint64_t, ReadMarks::Group>> marks;
};

void Persistent::transfer(Archive& archive, std::uint32_t version, File& file) {
    archive.list(file.values, [&](auto& one) {
        archive.text(one.first);
        if (version == 1) return void(one.second = format_1::read_value(archive));
        archive.stored(one.second);
    });
    archive.list(file.endings, [&](std::string& one) { archive.text(one); });
    archive.list(file.pictures, [&](std::string& one) { archive.text(one); });
    archive.list(file.marks, [&](auto& group) {
        archive.number(group.first);
        archive.list(group.second.others, [&](Word& key) { archive.key(key); });
        if (version == 1) return;
        archive.list(group.second.lines, [&](Word& key) { archive.fixed(key); });
        archive.bytes(group.second.read);
    });
}

Persistent::File Persistent::parse(std::string_view bytes) {
    const auto [version, contents] = unseal(kPersistentFile, bytes);
    Archive archive(contents);
    File file;
    transfer(archive, version, file);
    archive.finish();
    return file;
}

Persistent::Persistent(const Program& program, Storage* storage)
    : program_(program), storage_(storage), marks_(program) {}

const Datum& Persistent::value(Word variable) {
    const auto [entry, added] = values_.try_emplace(variable);
    if (!added) return entry->second;
    const abi::Variable& row = program_.story.variables[variable];
    auto found = stored_.find(std::string(program_.str(row.name)));
    for (std::string_view was = program_.str(row.was); found == stored_.end() && !was.empty();) {
        found = stored_.find(std::string(take_name(was)));
    }
    auto kept = found != stored_.end() ? restore(program_, row.type, found->second) : std::nullopt;
    if (found != stored_.end() && !kept) notices.push_back(changed_type_notice(program_.str(row.name)));
    return entry->second = kept ? std::move(*kept) : starting_value(program_, row);
}

void Persistent::set(Word variable, Datum value) {
    values_[variable] = std::move(value);
    unwritten_.insert(variable);
}

void Persistent::merge(File file) {
    for (auto& [name, value] : file.values) stored_[name] = std::move(value);
    std::erase_if(values_, [&](const auto& entry) { return !unwritten_.contains(entry.first); });
    endings_.insert(file.endings.begin(), file.endings.end());
    pictures_.insert(file.pictures.begin(), file.pictures.end());
    marks_.merge(std::move(file.marks));
}

void Persistent::read() {
    std::string damage;
    for (const std::string name : {kMainName, kBackupName}) {
        const std::optional<std::string> bytes = storage_->read(name);
        if (!bytes) continue;
        const std::uint64_t hash = hash_bytes(*bytes);
        try {
            if (hash != last_seen_) merge(parse(*bytes));
            last_seen_ = hash;
            if (!damage.empty()) notices.push_back(damage + "Its backup was used.");
            return;
        } catch (const NewerFile& error) {
            throw SaveError(name + ' ' + error.what() + ", and is left as it is");
        } catch (const SaveError& error) {
            damage += name + ' ' + error.what() + ". ";
            dirty_ = true;
            try {
                storage_->write(name + ".damaged", *bytes);
            } catch (const SaveError& failure) {
                // The backup can still be read from a folder that takes no copy.
                notices.emplace_back(failure.what());
            }
        }
    }
    if (!damage.empty()) notices.push_back(damage + "What was read and unlocked could not be restored.");
}

void Persistent::write() {
    for (const Word variable : unwritten_) {
        const abi::Variable& row = program_.story.variables[variable];
        stored_[std::string(program_.str(row.name))] = store(program_, row.type, values_[variable]);
    }
    const auto& marks = marks_.groups();
    dirty_ = true;
    File file{{stored_.begin(), stored_.end()},
              {endings_.begin(), endings_.end()},
              {pictures_.begin(), pictures_.end()},
              {marks.begin(), marks.end()}};
    Archive archive;
    transfer(archive, kPersistentFile.version, file);
    const std::string bytes = seal(kPersistentFile, archive.written());
    storage_->write(kMainName, bytes);
    last_seen_ = hash_bytes(bytes);
    storage_->write(kBackupName, bytes);
    unwritten_.clear();
    dirty_ = false;
}

void Persistent::take_in(const Storage& from) {
    const std::optional<std::string> bytes = from.read(kMainName);
    if (!bytes) return;
    sync();
    try {
        merge(parse(*bytes));
    } catch (const SaveError& error) {
        throw SaveError(std::string(kMainName) + ' ' + error.what());
    }
    dirty_ = true;
}

void Persistent::sync() {
    if (storage_ == nullptr) return;
    try {
        if (!changed()) read();
        if (changed()) {
            // No other game may write between the two.
            const std::shared_ptr<void> lock = storage_->lock();
            read();
            write();
        }
        last_failure_.clear();
    } catch (const SaveError& error) {
        // Said once, however often a timer tries again.
        if (std::exchange(last_failure_, error.what()) == error.what()) return;
        notices.push_back("What was read and unlocked cannot be kept: " + last_failure_);
    }
}

}  // namespace ssf::core
