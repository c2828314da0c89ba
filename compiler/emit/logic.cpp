#include "compiler/emit/logic.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "compiler/base/overloaded.h"
#include "compiler/emit/placement.h"
#include "compiler/emit/spelling.h"

namespace ssf::emitting {
namespace {

template <class Id>
std::size_t number(Id id) {
    return static_cast<std::size_t>(id);
}

std::string real_literal(double value) {
    std::string digits = fmt::format("{}", value);
    return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

// Some compilers refuse such a division, even where it cannot be reached.
bool always_divides_by_zero(const ir::Instruction& instruction) {
    const ir::Value& divisor = instruction.right;
    if (!ir::divides(instruction.opcode) || divisor.place != abi::Place::constant) return false;
    return instruction.real ? std::bit_cast<double>(divisor.bits) == 0 : divisor.bits == 0;
}

class LogicWriter {
public:
    explicit LogicWriter(const ir::Function& function)
        : blocks_(function.blocks),
          placement_(blocks_),
          labelled_(blocks_.size()),
          bodies_(placement_.order().size()) {}

    void write(std::string& out, std::string_view name, const std::string& file) {
        const std::vector<std::size_t>& order = placement_.order();
        // A block needs a label only if something goes to it, so all are written before any is placed.
        for (current_ = 0; current_ < order.size(); ++current_) write_block(blocks_[order[current_]]);
        const ir::Block& first = blocks_[order[0]];
        const std::uint32_t line = first.instructions.empty() ? first.line : first.instructions[0].line;
        out += fmt::format("#line {} {}\n", std::max(line, 1U), file);
        out += fmt::format("Word {}(Slot*{}, Slot*{}, std::int64_t*{}, Word resume) {{\n", name,
                           uses_frame_ ? " frame" : "", uses_variables_ ? " variables" : "", uses_fuel_ ? " fuel" : "");
        out += "    switch (resume) {\n    default:\n";
        for (std::size_t at = 0; at < order.size(); ++at) {
            for (const ir::OpId end : placement_.resumed_by(order[at]))
                out += fmt::format("    case {}:\n", number(end));
            if (labelled_[order[at]]) out += fmt::format("    block{}:\n", order[at]);
            out += bodies_[at];
        }
        out += "    }\n}\n";
    }

private:
    void write_block(const ir::Block& block) {
        falls_through_ = false;
        for (const ir::Instruction& instruction : block.instructions) statement(instruction.line, text(instruction));
        const auto code = Overloaded{
            [&](const ir::Jump& jump) { return go_to(jump.target); },
            [&](const ir::Branch& branch) { return text(branch); },
            [&](const ir::Repeat& repeat) {
                uses_fuel_ = true;
                return fmt::format("if ((*fuel -= {}) < 0) return {}; else {}", repeat.steps, number(repeat.fault),
                                   far_go_to(repeat.target));
            },
            [&](const ir::Run& run) { return fmt::format("return {};", number(run.first)); },
            [&](const ir::Finish& finish) { return fmt::format("return {};", number(finish.first)); },
        };
        statement(block.line, std::visit(code, block.terminator));
        if (falls_through_ && !placement_.resumed_by(placement_.order()[current_ + 1]).empty()) {
            statement(0, "[[fallthrough]];");
        }
    }

    void statement(std::uint32_t line, std::string_view code) {
        if (code.empty()) return;
        std::string& body = bodies_[current_];
        if (line != 0) body += fmt::format("#line {}\n", line);
        body.append("        ").append(code) += '\n';
    }

    std::string far_go_to(ir::BlockId target) {
        const std::size_t block = index_of(target);
        if (const ir::OpId* first = placement_.only_returns(block)) return fmt::format("return {};", number(*first));
        labelled_[block] = true;
        return fmt::format("goto block{};", block);
    }

    // Empty if the target comes next.
    std::string go_to(ir::BlockId target) {
        const std::vector<std::size_t>& order = placement_.order();
        if (current_ + 1 == order.size() || order[current_ + 1] != index_of(target)) return far_go_to(target);
        falls_through_ = true;
        return {};
    }

    std::string text(const ir::Value& value, bool real) {
        if (value.place == abi::Place::constant) {
            if (real) return real_literal(std::bit_cast<double>(value.bits));
            return value.bits == INT64_MIN ? "INT64_MIN" : std::to_string(value.bits);
        }
        const bool local = value.place == abi::Place::local;
        (local ? uses_frame_ : uses_variables_) = true;
        return fmt::format("{}[{}].{}", local ? "frame" : "variables", value.bits, real ? 'f' : 'i');
    }

    std::string text(const ir::Branch& branch) {
        using ir::Comparison;
        if (branch.if_true == branch.if_false) return go_to(branch.if_true);
        const ir::Value &left = branch.left, &right = branch.right;
        // Compilers warn of a value that is compared with itself. No float is ever NaN.
        if (left.place == right.place && left.bits == right.bits) {
            const Comparison kind = branch.comparison;
            const bool holds =
                kind == Comparison::equal || kind == Comparison::less_equal || kind == Comparison::greater_equal;
            return go_to(holds ? branch.if_true : branch.if_false);
        }
        const std::string test =
            fmt::format("{} {} {}", text(left, branch.real), ir::sign_of(branch.comparison), text(right, branch.real));
        const std::string if_true = go_to(branch.if_true);
        if (if_true.empty()) return fmt::format("if (!({})) {}", test, far_go_to(branch.if_false));
        const std::string if_false = go_to(branch.if_false);
        return fmt::format("if ({}) {}{}{}", test, if_true, if_false.empty() ? "" : " else ", if_false);
    }

    std::string text(const ir::Instruction& instruction) {
        const bool real = instruction.real;
        if (always_divides_by_zero(instruction)) return fmt::format("return {};", number(instruction.fault) + 1);
        const std::string target = text(instruction.target, real);
        const auto arithmetic = [&](std::string_view name, char sign) {
            const std::string left = text(instruction.left, real), right = text(instruction.right, real);
            const std::string call = real ? fmt::format("finite({}, {} {} {})", target, left, sign, right)
                                          : fmt::format("{}({}, {}, {})", name, target, left, right);
            return fmt::format("if (!checked::{}) return {};", call, number(instruction.fault));
        };
        switch (instruction.opcode) {
            case ir::Opcode::copy:
                return fmt::format("{} = {};", target, text(instruction.left, real));
            case ir::Opcode::to_float:
                return fmt::format("{} = static_cast<double>({});", target, text(instruction.left, false));
            case ir::Opcode::add:
                return arithmetic("add", '+');
            case ir::Opcode::subtract:
                return arithmetic("subtract", '-');
            case ir::Opcode::multiply:
                return arithmetic("multiply", '*');
            case ir::Opcode::divide:
                return guard_divisor(instruction, arithmetic("divide", '/'));
            case ir::Opcode::remainder:
                break;
        }
        return guard_divisor(instruction, fmt::format("{} = checked::remainder({}, {});", target,
                                                      text(instruction.left, false), text(instruction.right, false)));
    }

    std::string guard_divisor(const ir::Instruction& instruction, const std::string& division) {
        const ir::Value& divisor = instruction.right;
        if (divisor.place == abi::Place::constant) return division;
        return fmt::format("if ({} == 0) return {}; else {}", text(divisor, instruction.real),
                           number(instruction.fault) + 1, division);
    }

    const std::vector<ir::Block>& blocks_;
    Placement placement_;
    std::vector<bool> labelled_;
    std::vector<std::string> bodies_;  // In the placement's order.
    std::size_t current_ = 0;
    bool falls_through_ = false;
    bool uses_frame_ = false, uses_variables_ = false, uses_fuel_ = false;
};

}  // namespace

void write_logic(std::string& out, const ir::Story& story, abi::Word action, std::string_view name) {
    LogicWriter(story.functions[action]).write(out, name, literal(story.str(story.actions[action].file)));
}

}  // namespace ssf::emitting
