#include "compiler/tools/guide/wording.h"

#include <fmt/core.h>

namespace ssf::guide {
namespace {

std::string on_one_line(std::string_view source) {
    std::string text;
    for (const char byte : source) {
        const bool is_space = byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
        if (!is_space || !text.ends_with(' ')) text += is_space ? ' ' : byte;
    }
    return text;
}

// The two sides of one branch.
class Operands {
public:
    Operands(const Script& script, Side side) : script_(script), block_(script.blocks[side / 2]) {
        const abi::Variable* variable = variable_of(block_.branch->left);
        type_ = block_.test != nullptr ? block_.test->type : variable != nullptr ? variable->type : abi::TypeId{};
    }

    bool is_number() const {
        return abi::kind_of(type_) == abi::Type::integer || abi::kind_of(type_) == abi::Type::real;
    }
    bool has_values() const {
        return is_number() || abi::kind_of(type_) == abi::Type::boolean ||
               abi::kind_of(type_) == abi::Type::enumeration;
    }

    // Empty for a constant, and for what has no name.
    std::string name(bool right) const {
        const ir::Value& value = right ? block_.branch->right : block_.branch->left;
        if (value.place == abi::Place::constant) return {};
        if (block_.test != nullptr) {
            const Span span = right ? block_.test->right : block_.test->left;
            return span.source != nullptr ? on_one_line(span.text()) : "";
        }
        const abi::Variable* variable = variable_of(value);
        if (variable == nullptr || variable->role == abi::Variable::once || variable->role == abi::Variable::hidden)
            return {};
        const std::string own(script_.story.str(variable->name));
        return variable->role == abi::Variable::tag ? "tagged(\"" + own + "\")" : own;
    }

    std::string print(double value) const {
        if (abi::kind_of(type_) == abi::Type::boolean) return value != 0 ? "on" : "off";
        if (abi::kind_of(type_) == abi::Type::real) return fmt::format("{}", value);
        if (abi::kind_of(type_) == abi::Type::enumeration) {
            const abi::TypeInfo& info = script_.story.types[abi::row_of(type_)];
            if (value >= 0 && value < info.part_count)
                return std::string(
                    script_.story.str(script_.story.type_parts[info.first_part + static_cast<Word>(value)].name));
        }
        return fmt::format("{:.0f}", value);
    }

private:
    const abi::Variable* variable_of(const ir::Value& value) const {
        const Word row =
            value.place == abi::Place::variable ? script_.variable_of_slot[static_cast<Word>(value.bits)] : kNone;
        return row != kNone ? &script_.story.variables[row] : nullptr;
    }

    const Script& script_;
    const Script::Block& block_;
    abi::TypeId type_{};
};

ir::Comparison wanted_at(const Script& script, Side side) {
    const ir::Comparison comparison = script.blocks[side / 2].branch->comparison;
    return side % 2 == 0 ? comparison : opposite(comparison);
}

// The object of an option's `object=`, if the branch is on whether that is in reach.
std::string_view object_sought(const Script& script, const Script::Block& block) {
    if (block.before.size() != 1) return {};
    const Script::Block& last = script.blocks[block.before[0] / 2];
    if (last.first_op == last.end_op || script.story.ops[last.end_op - 1].kind() != abi::OpKind::reach) return {};
    return script.story.str(script.story.read<op::Reach>(last.end_op - 1).object.low);
}

// Joins what is said of the two sides.
template <class Say>
std::string of_both(const Operands& operands, const Say& say) {
    std::string text;
    for (const bool right : {false, true}) {
        const std::string name = operands.has_values() ? operands.name(right) : "";
        const std::string said = name.empty() ? "" : say(right);
        if (!said.empty()) text += fmt::format("{}`{}` {}", text.empty() ? "" : " and ", name, said);
    }
    return text;
}

}  // namespace

Condition condition_at(const Script& script, Side side) {
    const Script::Block& block = script.blocks[side / 2];
    if (block.branch == nullptr || block.arm != kNone) return {};
    if (const std::string_view object = object_sought(script, block); !object.empty()) {
        const bool leads = side % 2 == 1;
        return {fmt::format("a path leads to `{}`", object), leads,
                leads ? fmt::format("no path leads to `{}`", object) : ""};
    }
    if (block.test != nullptr)
        return {'`' + on_one_line(block.test->whole.text()) + '`', (side % 2 == 0) != block.test->negated};
    // SL's tests of tags and counters, and `case`, are no expressions.
    const Operands operands(script, side);
    const ir::Value& right = block.branch->right;
    const std::string other = right.place == abi::Place::constant
                                  ? operands.print(Range::constant(right.bits, block.branch->real).low)
                                  : operands.name(true);
    if (operands.name(false).empty() || other.empty()) return {};
    return {fmt::format("`{} {} {}`", operands.name(false), ir::sign_of(block.branch->comparison), other),
            side % 2 == 0};
}

std::string bound_at(const Script& script, Side side, const Compared& compared) {
    Range left = compared.left, right = compared.right;
    if (narrow(wanted_at(script, side), left, right)) return {};
    const Operands operands(script, side);
    const std::string text = of_both(operands, [&](bool is_right) {
        const Range& own = is_right ? compared.right : compared.left;
        const Range& other = is_right ? compared.left : compared.right;
        if (own.single()) return "is always " + operands.print(own.low);
        if (!operands.is_number()) return std::string();
        if (own.high <= other.low) return "is at most " + operands.print(own.high);
        if (own.low >= other.high) return "is at least " + operands.print(own.low);
        if (own.step == 1) return std::string();
        return fmt::format("is always {}a multiple of {}", own.rest == 0 ? "" : fmt::format("{} more than ", own.rest),
                           own.step);
    });
    return text.empty() ? text : text + " here";
}

std::string shortfall_at(const Script& script, const Gauge::Reading& reading) {
    const Condition condition = condition_at(script, reading.side);
    if (condition.text.empty()) return {};
    const Operands operands(script, reading.side);
    const std::string values =
        of_both(operands, [&](bool right) { return "was " + operands.print(right ? reading.right : reading.left); });
    return fmt::format("{} {}{}{}", condition.text, condition.holds ? "did not hold" : "always held",
                       values.empty() ? "" : "; at the closest, ", values);
}

}  // namespace ssf::guide
