#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "runtime/core/machine/program.h"

namespace ssf::core {

// Which lines any playthrough has shown. A line stays read if it keeps its words, or its place among the others.
class ReadMarks {
public:
    // The marks of one action.
    struct Group {
        std::vector<Word> lines;   // The keys of all its pauses, when it was last played.
        std::string read;          // A bit for each of those.
        std::vector<Word> others;  // Read, but not among them.
    };

    explicit ReadMarks(const Program& program)
        : program_(program), read_(program.story.ops.count), actions_(program.story.actions.count) {}

    // Returns whether it had been read before.
    bool mark(Word action, Word op) {
        if (actions_[action].is_stale) look_up(action);
        if (read_[op] != 0) return true;
        read_[op] = 1;
        actions_[action].has_news = has_news_ = true;
        return false;
    }
    bool has_news() const { return has_news_; }

    void merge(std::vector<std::pair<std::uint64_t, Group>> groups);
    // With the news worked in.
    const std::map<std::uint64_t, Group>& groups();

private:
    struct Standing {
        bool is_stale = true;  // `read_` may lack what `groups_` has.
        bool has_news = false;
    };

    void merge(std::uint64_t id, Group group);
    std::vector<Word> pauses_of(Word action) const;
    std::vector<std::uint64_t> ids_of(Word action) const;
    // Returns the keys that were read and have no line now.
    std::vector<Word> look_up(Word action);

    const Program& program_;
    std::map<std::uint64_t, Group> groups_;
    std::vector<std::uint8_t> read_;
    std::vector<Standing> actions_;
    bool has_news_ = false;
};

}  // namespace ssf::core
