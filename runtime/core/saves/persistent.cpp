#include "runtime/core/saves/persistent.h"

#include <algorithm>
#include <utility>

#include "runtime/core/saves/archive.h"
#include "runtime/value/hash.h"

namespace ssf::core {
namespace {

constexpr FileKind kPersistentFile{"SSF data", 1, "a game's persistent data"};
constexpr const char* kMainName = "persistent.data";
constexpr const char* kBackupName = "persistent.backup";

}  // namespace

struct Persistent::File {
    std::vector<std::pair<std::string, Stored>> values;
    std::vector<std::string> endings, pictures;
    std::vector<std::pair<std::uint64_t, std::vector<Word>>> marks;
};

void Persistent::transfer(Archive& archive, File& file) {
    archive.list(file.values, [&](auto& one) {
        archive.text(one.first);
        archive.stored(one.second);
    });
    archive.list(file.endings, [&](std::string& one) { archive.text(one); });
    archive.list(file.pictures, [&](std::string& one) { archive.text(one); });
    archive.list(file.marks, [&](auto& group) {
        archive.number(group.first);
        archive.list(group.second, [&](Word& key) { archive.key(key); });
    });
}

Persistent::File Persistent::parse(std::string_view bytes) {
    Archive archive(unseal(kPersistentFile, bytes));
    File file;
    transfer(archive, file);
    archive.finish();
    return file;
}

Persistent::Persistent(const Program& program, Storage* storage)
    : program_(program),
      storage_(storage),
      read_(program.story.ops.count),
      has_marks_of_(program.story.actions.count) {}

const Datum& Persistent::value(Word variable) {
    const auto [entry, added] = values_.try_emplace(variable);
    if (!added) return entry->second;
    const abi::Variable& row = program_.story.variables[variable];
    auto found = stored_.find(std::string(program_.str(row.name)));
    for (std::string_view was = program_.str(row.was); found == stored_.end() && !was.empty();) {
        found = stored_.find(std::string(take_name(was)));
    }
    auto kept = found != stored_.end() ? restore(program_, row.type, found->second) : std::nullopt;
    if (found != stored_.end() && !kept) notices.push_back(changed_type_notice(program_, row));
    return entry->second = kept ? std::move(*kept) : starting_value(program_, row);
}

void Persistent::set(Word variable, Datum value) {
    values_[variable] = std::move(value);
    unwritten_.insert(variable);
}

std::string_view Persistent::scene_of(Word action) const {
    const Word scene = program_.story.actions[action].scene;
    return scene == kNone ? std::string_view() : program_.str(program_.story.scenes[scene].name);
}

std::uint64_t Persistent::group_of(std::string_view scene, Word action) const {
    return hash_bytes(program_.str(program_.story.actions[action].name), hash_bytes(scene));
}

void Persistent::find_marks(Word action) {
    has_marks_of_[action] = 1;
    if (marks_.empty()) return;
    const abi::Action& row = program_.story.actions[action];
    const auto look_under = [&](std::string_view scene) {
        const auto found = marks_.find(group_of(scene, action));
        if (found == marks_.end()) return;
        std::vector<Word>& keys = found->second;
        std::sort(keys.begin(), keys.end());
        for (Word op = row.first_op; op < row.first_op + row.op_count; ++op) {
            if (std::binary_search(keys.begin(), keys.end(), program_.story.ops[op].key)) read_[op] = 1;
        }
    };
    look_under(scene_of(action));
    std::string_view was = row.scene == kNone ? std::string_view() : program_.str(program_.story.scenes[row.scene].was);
    while (!was.empty()) look_under(take_name(was));
}

void Persistent::merge(File file) {
    for (auto& [name, value] : file.values) stored_[name] = std::move(value);
    std::erase_if(values_, [&](const auto& entry) { return !unwritten_.contains(entry.first); });
    endings_.insert(file.endings.begin(), file.endings.end());
    pictures_.insert(file.pictures.begin(), file.pictures.end());
    for (auto& [group, keys] : file.marks) {
        std::vector<Word>& known = marks_[group];
        const bool both = !known.empty();
        known.insert(known.end(), keys.begin(), keys.end());
        if (!both) continue;
        std::sort(known.begin(), known.end());
        known.erase(std::unique(known.begin(), known.end()), known.end());
    }
    std::fill(has_marks_of_.begin(), has_marks_of_.end(), 0);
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
    Word last_action = kNone;
    std::vector<Word>* group = nullptr;
    for (const auto& [action, op] : std::exchange(newly_read_, {})) {
        if (group == nullptr || action != last_action) group = &marks_[group_of(scene_of(action), action)];
        last_action = action;
        group->push_back(program_.story.ops[op].key);
    }
    dirty_ = true;
    File file{{stored_.begin(), stored_.end()},
              {endings_.begin(), endings_.end()},
              {pictures_.begin(), pictures_.end()},
              {marks_.begin(), marks_.end()}};
    Archive archive;
    transfer(archive, file);
    const std::string bytes = seal(kPersistentFile, archive.written());
    storage_->write(kMainName, bytes);
    last_seen_ = hash_bytes(bytes);
    storage_->write(kBackupName, bytes);
    unwritten_.clear();
    dirty_ = false;
}

void Persistent::sync() {
    if (storage_ == nullptr) return;
    try {
        read();
        if (changed()) write();
        last_failure_.clear();
    } catch (const SaveError& error) {
        // Said once, however often a timer tries again.
        if (std::exchange(last_failure_, error.what()) == error.what()) return;
        notices.push_back("What was read and unlocked cannot be kept: " + last_failure_);
    }
}

}  // namespace ssf::core
