#pragma once

#include <map>
#include <span>
#include <vector>

#include "runtime/core/identity/names.h"
#include "runtime/core/identity/outliner.h"

namespace ssf::core {

// Gives a save its references to statements, and gathers the outlines that they point into.
class Describer {
public:
    Describer(Program& program, const Names& names) : program_(program), names_(names), outliner_(program) {}

    Ref statement(Word op) { return refer(outliner_.family_of(op), op); }
    Ref draw(Word row) { return refer(outliner_.family_of_draw(row), row); }
    // Outlines the questions around that op, so that a load can tell which are new.
    void include_questions(Word op);

    // Also sets to 0 each key of a line that more than one line has.
    std::vector<Outline> finish(std::span<Word* const> line_keys);

private:
    Ref refer(const Family& family, Word member);

    Program& program_;
    const Names& names_;
    Outliner outliner_;
    std::vector<Outline> outlines_;
    std::vector<Word> keys_;                        // For each Ref.
    std::map<std::pair<Family, Word>, Ref> parts_;  // By the first member that a part holds.
};

}  // namespace ssf::core
