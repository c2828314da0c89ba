#pragma once

#include <map>

#include "compiler/tools/analyze/flow.h"

namespace ssf::analysis {

// Makes a flow's cells and steps. The rules for ops and for logic are free functions over it.
class Tracer {
public:
    explicit Tracer(const ir::Story& traced);

    const ir::Story& story;
    const bool timing_matters;  // Whether a duration can settle which of two things happens first.
    Flow flow;

    Word action = 0;
    std::vector<Step>* steps = nullptr;  // Of the block at hand.
    bool tests_equality = false;         // Of the branch after the run at hand.

    void begin_action(Word index);

    CellId add(Cell cell);
    CellId fixed(Values values) { return add({.home = Cell::Home::constant, .values = std::move(values)}); }
    CellId between(double low, double high);
    // Any string, and any number that can come from outside.
    CellId from_outside() const { return from_outside_; }
    CellId scalar_variable(Word slot) const { return scalars_[slot]; }
    CellId result_of(Word callee) const { return results_[callee]; }
    // These give kNone for what is absent, and for a text, which is only ever shown.
    CellId cell(const ir::Value& value, bool real);
    CellId cell(const abi::Operand& operand);

    Step& step(Step::Rule rule, CellId target, CellId left, CellId right = kNone);
    void lead(Step::Lead lead, Word to);
    // Any two of its values may make the story go differently.
    void inspect(const abi::Operand& operand);
    void start(Word callee, std::span<const abi::Operand> arguments);

private:
    CellId number(std::int64_t bits, bool real);
    CellId constant(abi::Type kind, const abi::Operand& value);
    CellId slot(abi::Place place, Kind kind, Word index);

    CellId from_outside_ = kNone;
    std::vector<CellId> scalars_, boxes_, results_;
    std::map<std::pair<double, double>, CellId> numbers_;
    std::map<std::pair<Word, Word>, CellId> collections_;
    std::map<std::pair<Kind, Word>, CellId> locals_;
};

}  // namespace ssf::analysis
