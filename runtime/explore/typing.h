#pragma once

// The lines worth typing at a prompt or an `ask`: one for each thing that typing can make happen.

#include <map>
#include <string>
#include <vector>

#include "runtime/explore/runner.h"
#include "runtime/explore/shape.h"

namespace ssf::explore {

// A dialog that no line reaches, because earlier ones take them all.
struct Shadow {
    Word pattern = kNone, by = kNone;
    std::string line;  // One that was meant for it.
};

struct Moves {
    std::vector<Move> all;
    bool complete = true;
    std::vector<Shadow> shadows;
};

class Typist {
public:
    Typist(core::Program& program, const Facts& facts, Runner& runner, Samplings& samplings);

    // Good until the next call.
    const Moves& lines_at(const core::State& state);
    void learn_from(const Typist& other) { known_ = other.known_; }

private:
    // A part of the line that is handed to the story and matters to it. An empty name is the whole line.
    struct Field {
        std::string name;
        const Interest* interest;
    };
    // What can take a typed line: a dialog, `unmatched` or the `ask`.
    struct Taker {
        Word pattern = kNone;
        Word op = kNone;
        std::string_view regex;
        std::vector<Field> fields{};
        bool may_pass = false;
    };
    class Inventor;

    std::vector<Taker> takers_at(const core::State& state);
    std::vector<Field> fields_of(Word action, bool named) const;
    std::vector<std::string> values_in(const core::State& state);
    const Moves& as_taken(const core::State& state, const std::vector<Taker>& takers, const Moves& invented);
    const Outline& outline(std::string_view regex);

    core::Program& program_;
    const Facts& facts_;
    Keys& keys_;
    const Deadline& deadline_;
    Samplings& samplings_;
    Alphabet alphabet_;
    std::map<std::string_view, Outline> outlines_;
    std::map<std::pair<std::vector<Word>, std::vector<std::string>>, Moves> known_;
    std::vector<std::string> constants_;  // Strings from constant collections, which a line may be looked up in.
    Moves taken_;
};

}  // namespace ssf::explore
