#pragma once

#include <ssf/storage.h>

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "runtime/core/machine/data.h"
#include "runtime/core/machine/stored.h"

namespace ssf::core {

class Archive;

// What outlives playthroughs: `persistent` variables, endings and pictures seen, and lines read.
// What this version of the story does not know is kept too.
class Persistent {
public:
    // With no storage, it lasts as long as this object.
    Persistent(const Program& program, Storage* storage);

    const Datum& value(Word variable);
    void set(Word variable, Datum value);
    // Returns whether it had been read before.
    bool mark_read(Word action, Word op) {
        if (!has_marks_of_[action]) find_marks(action);
        if (read_[op] != 0) return true;
        read_[op] = 1;
        if (storage_ != nullptr) newly_read_.emplace_back(action, op);
        return false;
    }
    void see_ending(std::string_view name) { dirty_ = endings_.emplace(name).second || dirty_; }
    void see_picture(std::string_view path) { dirty_ = pictures_.emplace(path).second || dirty_; }
    const std::set<std::string>& endings() const { return endings_; }
    const std::set<std::string>& pictures() const { return pictures_; }

    // Takes in what another game has written since, and writes what this one changed. Failures become notices.
    void sync();
    // Whether sync() has anything to write.
    bool changed() const { return dirty_ || !unwritten_.empty() || !newly_read_.empty(); }

    std::vector<std::string> notices;

private:
    struct File;
    static void transfer(Archive& archive, File& file);
    static File parse(std::string_view bytes);
    void read();
    void merge(File file);
    void write();
    void find_marks(Word action);
    std::uint64_t group_of(std::string_view scene, Word action) const;
    std::string_view scene_of(Word action) const;

    const Program& program_;
    Storage* storage_;
    std::map<std::string, Stored> stored_;
    std::unordered_map<Word, Datum> values_;
    std::set<Word> unwritten_;
    std::set<std::string> endings_, pictures_;
    std::map<std::uint64_t, std::vector<Word>> marks_;  // The keys of the lines read, for each action.
    std::vector<std::uint8_t> read_, has_marks_of_;
    std::vector<std::pair<Word, Word>> newly_read_;
    std::uint64_t last_seen_ = 0;  // A hash of the file.
    bool dirty_ = false;
    std::string last_failure_;
};

}  // namespace ssf::core
