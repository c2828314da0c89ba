#pragma once

#include <unordered_map>
#include <vector>

#include "runtime/core/saves/names.h"

namespace ssf::core {

// Describes statements by their words and neighbours, and finds them again in a story that may have changed.
// Where the evidence does not single one out, it finds nothing.
class Atlas {
public:
    Atlas(Program& program, Names& names) : program_(program), story_(program.story), names_(names) {}

    Landmark describe(Word op);
    // Sets `only_words` for the path of each site, in one pass over the story.
    void note_only_words(std::vector<Site>& sites) const;

    // `lead` is the key of the line that came before a choice. Gives kNone for what is gone.
    Word find(const Landmark& landmark, abi::OpKind kind, Word lead = 0);
    // An option of the landmark's choice, among those of the choice at `op`.
    Word find_option(const Landmark& landmark, Word option, Word op) const;
    bool has_line(Word key) const;

private:
    // A statement that has a key.
    struct Entry {
        Word op;
        Word words;  // A hash of its kind and of all that it says.
        Word block;
        Word before = 0, after = 0;
        Word line_before = 0;  // Like `before`, but past other choices.
        abi::OpKind kind;
    };
    struct Outline {
        std::vector<Entry> entries;
        std::vector<Word> choices;
        // For a long action: the entries in order of `words` and of `before`.
        std::vector<std::pair<Word, Word>> by_words, by_before;
    };

    const Outline& outline(Word action);
    void list_entries(Word action, std::vector<Entry>& entries) const;
    static std::vector<const Entry*> having(const Outline& outline, Word Entry::*field, Word value);
    static std::vector<const Entry*> between(const Outline& outline, const Landmark& landmark, abi::OpKind kind,
                                             bool in_any_block = false);
    Word words_of(Word op) const;
    std::vector<Word> options_of(Word op) const;

    Word find_among_twins(const Outline& outline, const Landmark& landmark, Word words);
    Word find_choice(const Outline& outline, const Landmark& landmark, Word lead) const;
    int choice_score(const Entry& entry, const Landmark& landmark, bool after_lead) const;
    Word find_moved(const Landmark& landmark, Word words);

    Program& program_;
    const abi::Story& story_;
    Names& names_;
    std::unordered_map<Word, Outline> long_outlines_;
    Outline short_outline_;
    Word short_action_ = kNone;
    std::vector<std::pair<Word, Word>> story_by_words_;
};

// The kind of op at which a playthrough makes that kind of pause.
abi::OpKind op_kind_of(Pause::Kind kind);

}  // namespace ssf::core
