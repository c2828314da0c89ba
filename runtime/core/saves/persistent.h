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
#include "runtime/core/saves/read_marks.h"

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
    bool mark_read(Word action, Word op) { return marks_.mark(action, op); }
    void see_ending(std::string_view name) { dirty_ = endings_.emplace(name).second || dirty_; }
    void see_picture(std::string_view path) { dirty_ = pictures_.emplace(path).second || dirty_; }
    const std::set<std::string>& endings() const { return endings_; }
    const std::set<std::string>& pictures() const { return pictures_; }

    // Takes in what another game has written since, and writes what this one changed. Failures become notices.
    void sync();
    // Adds another copy's, whose variables win. Throws SaveError if that is damaged.
    void take_in(const Storage& from);
    // Whether sync() has anything to write.
    bool changed() const { return dirty_ || !unwritten_.empty() || marks_.has_news(); }

    std::vector<std::string> notices;

private:
    struct File;
    static void transfer(Archive& archive, std::uint32_t version, File& file);
    static File parse(std::string_view bytes);
    void read();
    void merge(File file);
    void write();

    const Program& program_;
    Storage* storage_;
    std::map<std::string, Stored> stored_;
    std::unordered_map<Word, Datum> values_;
    std::set<Word> unwritten_;
    std::set<std::string> endings_, pictures_;
    ReadMarks marks_;
    std::uint64_t last_seen_ = 0;  // A hash of the file.
    bool dirty_ = false;
    std::string last_failure_;
};

}  // namespace ssf::core
