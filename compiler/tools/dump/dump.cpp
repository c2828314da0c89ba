#include "compiler/tools/dump/dump.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "compiler/base/overloaded.h"
#include "runtime/value/constants.h"
#include "runtime/value/markup.h"
#include "runtime/value/scalars.h"

namespace ssf {
namespace dumping {
namespace {

using abi::kNone;
using abi::Word;

template <class Id>
Word number(Id id) {
    return static_cast<Word>(id);
}

std::string quoted_words(std::string_view marked) {
    std::string out = "\"";
    for (Mark mark; !marked.empty();) {
        for (const char byte : take_until_mark(marked, mark)) {
            if (byte == '"' || byte == '\\' || byte == '\n') out += '\\';
            out += byte == '\n' ? 'n' : byte;
        }
        if (mark.letter != 0) out += mark.letter == kHoleMark ? fmt::format("${{{}}}", mark.argument) : tag_of(mark);
    }
    return out + '"';
}

// Removes the first from a list such as "text, image".
std::string_view take_field_name(std::string_view& names) {
    const std::string_view name = names.substr(0, names.find(','));
    names.remove_prefix(std::min(names.size(), name.size() + 2));
    return name;
}

std::string_view sign_of(ir::Opcode opcode) {
    switch (opcode) {
        case ir::Opcode::copy:
            return "";
        case ir::Opcode::to_float:
            return "float ";
        case ir::Opcode::add:
            return "+";
        case ir::Opcode::subtract:
            return "-";
        case ir::Opcode::multiply:
            return "*";
        case ir::Opcode::divide:
            return "/";
        case ir::Opcode::remainder:
            break;
    }
    return "%";
}

class Dumper {
public:
    explicit Dumper(const ir::Story& story) : story_(story), tables_(story.view()) {
        for (const abi::Variable& one : story.variables) {
            variables_[{abi::is_scalar(one.type), one.slot}] = full_name(one.scene, one.name);
        }
    }

    std::string dump() && {
        for (Word action = 0; action < story_.actions.size(); ++action) dump_action(action);
        return std::move(out_);
    }

private:
    std::string full_name(Word scene, abi::Str name) const {
        if (scene == kNone) return std::string(story_.str(name));
        return fmt::format("{}.{}", story_.str(story_.scenes[scene].name), story_.str(name));
    }

    std::string slot_name(abi::Place place, bool scalar, Word slot) const {
        if (place == abi::Place::local) return fmt::format("%{}{}", scalar ? 's' : 'b', slot);
        return '@' + variables_.at({scalar, slot});
    }

    std::string scalar_text(abi::TypeId type, std::int64_t bits) const {
        std::string text;
        append_scalar(tables_, type, {bits}, text);
        return abi::kind_of(type) == abi::Type::real && text.find('.') == std::string::npos ? text + ".0" : text;
    }

    std::string row_name(op::Rows rows, Word row) const {
        switch (rows) {
            case op::Rows::actions:
                return full_name(story_.actions[row].scene, story_.actions[row].name);
            case op::Rows::dialogs:
                return full_name(story_.dialogs[row].scene, story_.dialogs[row].name);
            case op::Rows::variables:
                return full_name(story_.variables[row].scene, story_.variables[row].name);
            case op::Rows::scenes:
                return full_name(kNone, story_.scenes[row].name);
            case op::Rows::characters:
                return full_name(kNone, story_.characters[row].name);
            case op::Rows::commands:
                return full_name(kNone, story_.commands[row].name);
            case op::Rows::patterns:
                return quoted_words(story_.str(story_.patterns[row].regex));
            case op::Rows::screens:
                return full_name(kNone, story_.screens[row].name);
            case op::Rows::none:
            case op::Rows::choices:
            case op::Rows::draws:
                break;
        }
        return fmt::format("#{}", row);
    }

    // A member shows as its number.
    std::string items_text(std::string_view items) const {
        std::string text;
        while (const std::optional<ConstantItem> item = take_item(items)) {
            const abi::Type kind = item->kind;
            text += text.empty() ? "" : " ";
            text +=
                abi::is_composite(kind) ? items_text(item->chars)
                : abi::is_scalar(kind)
                    ? scalar_text(abi::type_id(kind == abi::Type::enumeration ? abi::Type::integer : kind), item->bits)
                    : quoted_words(kind == abi::Type::text ? story_.str(static_cast<abi::Str>(item->bits))
                                                           : item->chars);
        }
        return '{' + text + '}';
    }

    std::string operand_text(const abi::Operand& operand, abi::TypeId type) const {
        if (!operand.given()) return "none";
        if (operand.in_slot()) return slot_name(operand.place(), abi::is_scalar(type), operand.low);
        if (abi::is_composite(abi::kind_of(type)))
            return items_text(std::string_view(story_.text).substr(operand.low, operand.high));
        return abi::is_scalar(type) ? scalar_text(type, operand.bits()) : quoted_words(story_.str(operand.low));
    }

    // Empty for a part that has nothing to show.
    template <class Part>
    std::string part_text([[maybe_unused]] const Part& part) const {
        std::string text;
        [[maybe_unused]] const auto add = [&](const std::string& more) { text += (text.empty() ? "" : " ") + more; };
        if constexpr (op::IsField<Part>) {
            if (!part.given()) return {};
            return Part::kRole.use == op::Use::row ? row_name(Part::kRole.rows, part.low)
                                                   : operand_text(part, part.type());
        } else if constexpr (op::IsRest<Part>) {
            for (Word at = 0; at < part.size(); ++at) {
                const std::string item = part_text(part[at]);
                add(item.empty() ? "none" : item);
            }
            if (!text.empty()) text = '[' + text + ']';
        } else if constexpr (op::IsGroup<Part>) {
            std::string_view names = Part::kNames;
            const auto add_named = [&](const std::string& field) {
                const std::string_view name = take_field_name(names);
                if (!field.empty()) add(fmt::format("{}={}", name, field));
            };
            part.fields([&](const auto&... field) { (add_named(part_text(field)), ...); });
            if (!text.empty()) text = '(' + text + ')';
        }
        return text;
    }

    std::string part_text(const op::PlainLine& line) const {
        const std::string speaker =
            line.character == kNone ? "" : "character=" + row_name(op::Rows::characters, line.character) + ' ';
        return fmt::format("({}message={})", speaker, quoted_words(story_.str(line.message)));
    }

    // Its arguments go by their parameters' names and types.
    std::string part_text(const op::Command& command) const {
        const abi::Command& row = story_.commands[command.command.row()];
        std::string text = fmt::format("({}", story_.str(row.name));
        for (const abi::Operand& argument : command.arguments) {
            const abi::Parameter& parameter = story_.parameters[row.first_parameter + argument.parameter()];
            text += fmt::format(" {}={}", story_.str(parameter.name), operand_text(argument, parameter.type));
        }
        return text + ')';
    }

    std::string value_text(const ir::Value& value, bool real) const {
        if (value.place != abi::Place::constant) return slot_name(value.place, true, static_cast<Word>(value.bits));
        return scalar_text(abi::type_id(real ? abi::Type::real : abi::Type::integer), value.bits);
    }

    void write(std::uint32_t line, std::string_view text) { out_ += fmt::format("{:>5}    {}\n", line, text); }

    void dump_run(const abi::Action& action, ir::OpId first, ir::OpId end) {
        for (Word at = action.first_op + number(first); at < action.first_op + number(end); ++at) {
            write(story_.ops[at].line, story_.visit(at, [&]<class Op>(const Op& declared) {
                return std::string(op::Listed<Op>::kName) + part_text(declared);
            }));
        }
    }

    void dump_block(const abi::Action& action, const ir::Block& block) {
        for (const ir::Instruction& one : block.instructions) {
            const std::string target = value_text(one.target, one.real);
            const std::string left = value_text(one.left, one.real && one.opcode != ir::Opcode::to_float);
            write(one.line, ir::is_binary(one.opcode) ? fmt::format("{} = {} {} {}", target, left, sign_of(one.opcode),
                                                                    value_text(one.right, one.real))
                                                      : fmt::format("{} = {}{}", target, sign_of(one.opcode), left));
        }
        const auto go_on = [&](std::string_view how, ir::BlockId to) {
            write(block.line, fmt::format("{} {}", how, number(to)));
        };
        std::visit(Overloaded{
                       [&](const ir::Jump& jump) { go_on("then", jump.target); },
                       [&](const ir::Repeat& repeat) { go_on("repeat", repeat.target); },
                       [&](const ir::Branch& branch) {
                           go_on(fmt::format("if {} {} {} then {} else", value_text(branch.left, branch.real),
                                             ir::sign_of(branch.comparison), value_text(branch.right, branch.real),
                                             number(branch.if_true)),
                                 branch.if_false);
                       },
                       [&](const ir::Run& run) {
                           dump_run(action, run.first, run.end);
                           go_on("then", run.next);
                       },
                       [&](const ir::Finish& finish) { dump_run(action, finish.first, finish.end); },
                   },
                   block.terminator);
    }

    void dump_action(Word index) {
        const abi::Action& action = story_.actions[index];
        if (action.broken != 0) return;
        out_ += fmt::format("action {}", full_name(action.scene, action.name));
        for (Word at = 0; at < action.parameter_count; ++at) {
            const abi::Parameter& one = story_.parameters[action.first_parameter + at];
            out_ += fmt::format(" {}={}", story_.str(one.name),
                                slot_name(abi::Place::local, abi::is_scalar(one.type), one.slot));
        }
        out_ += fmt::format(" in {}\n", story_.str(action.file));
        const std::vector<ir::Block>& blocks = story_.functions[index].blocks;
        for (Word at = 0; at < blocks.size(); ++at) {
            out_ += fmt::format("  block {}\n", at);
            dump_block(action, blocks[at]);
        }
    }

    const ir::Story& story_;
    const abi::Story tables_;
    std::map<std::pair<bool, Word>, std::string> variables_;  // By whether it is a scalar, and its slot.
    std::string out_;
};

}  // namespace
}  // namespace dumping

std::string dump_ir(const ir::Story& story) { return dumping::Dumper(story).dump(); }

}  // namespace ssf
