#include "runtime/core/machine/program.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "runtime/core/machine/items.h"
#include "runtime/core/machine/words.h"
#include "runtime/core/stage/commands.h"
#include "runtime/value/constants.h"
#include "runtime/value/pieces.h"
#include "runtime/value/unicode.h"

extern "C" const int ssf_abi_1 = 1;

namespace ssf::core {
namespace {

template <class Row, class Fits>
Word find_row(const abi::Table<Row>& table, const Fits& fits) {
    const Row* found = std::find_if(table.begin(), table.end(), fits);
    return found == table.end() ? kNone : static_cast<Word>(found - table.begin());
}

// Names come from a command line, so they may be in any form.
std::string normal_name(std::string_view name) { return is_utf8(name) ? to_nfc(name) : std::string(); }

// Calls `find(scene, name)` for each thing that `full` could mean, until one is found.
template <class Find>
Word find_scoped(const Program& program, std::string_view full, Word current_scene, const Find& find) {
    const std::string name = normal_name(full);
    if (const std::size_t dot = name.find('.'); dot != std::string::npos) {
        const Word scene = program.find_scene(name.substr(0, dot));
        if (scene != kNone) return find(scene, name.substr(dot + 1));
    }
    const Word found = find(kNone, name);
    return found != kNone ? found : find(current_scene, name);
}

bool was_named(std::string_view was, std::string_view name) {
    while (!was.empty()) {
        if (take_name(was) == name) return true;
    }
    return false;
}

bool same_language(std::string_view a, std::string_view b) {
    const auto plain = [](char c) { return c == '_' ? '-' : c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [&](char x, char y) { return plain(x) == plain(y); });
}

}  // namespace

std::string_view take_name(std::string_view& was) { return take_piece(was, abi::kBetweenNames); }

std::string_view Program::setting(std::string_view key) const {
    const Word found = find_row(story.settings, [&](const abi::Setting& one) { return str(one.key) == key; });
    return found == kNone ? std::string_view() : str(story.settings[found].value);
}

Box Program::make_constant(const abi::Operand& constant) const {
    switch (constant.kind()) {
        case abi::Type::string:
        case abi::Type::image:
        case abi::Type::audio:
            return Box({story.text + constant.low, constant.high});
        case abi::Type::text:
            return message_words(constant.low);
        case abi::Type::none:
        case abi::Type::integer:
        case abi::Type::real:
        case abi::Type::boolean:
        case abi::Type::enumeration:
        case abi::Type::list:
        case abi::Type::set:
        case abi::Type::map:
        case abi::Type::record:
            break;
    }
    return {};
}

const Box& Program::composite(const abi::Operand& operand) const {
    const auto [known, added] = composites_.try_emplace(std::uint64_t{operand.high} << 32U | operand.low);
    if (added && operand.given()) known->second = constant_items({story.text + operand.low, operand.high});
    return known->second;
}

Box constant_items(std::string_view bytes) {
    Box all;
    while (const std::optional<ConstantItem> item = take_item(bytes)) {
        Datum value;
        if (abi::is_scalar(item->kind)) {
            value.scalar.i = item->bits;
        } else if (item->kind == abi::Type::text) {
            value.box = message_words(static_cast<abi::Str>(item->bits));
        } else {
            value.box = abi::is_composite(item->kind) ? constant_items(item->chars) : Box(item->chars);
        }
        items::append(all, std::move(value));
    }
    return all;
}

bool Program::has_for_loops() const {
    if (!has_for_loops_)
        has_for_loops_ = std::ranges::count(story.locals, abi::Local::loop_value, &abi::Local::role) > 0;
    return *has_for_loops_;
}

const std::vector<Word>& Program::view_variables() const {
    if (view_variables_) return *view_variables_;
    std::vector<Word>& found = view_variables_.emplace();
    for (Word variable = 0; story.screens.count > 0 && variable < story.variables.count; ++variable) {
        if (story.variables[variable].role == abi::Variable::view) found.push_back(variable);
    }
    return found;
}

Word Program::find_screen(std::string_view name) const {
    for (Word row = screens_.empty() ? 0 : kNone; row < story.screens.count; ++row)
        screens_.emplace(str(story.screens[row].name), row);
    const auto found = screens_.find(name);
    return found != screens_.end() ? found->second : kNone;
}

Handler Program::handler(Word command) {
    while (handlers_.size() <= command) {
        const abi::Command& row = story.commands[static_cast<Word>(handlers_.size())];
        handlers_.push_back((row.traits & (abi::Command::is_extern | abi::Command::of_player)) != 0
                                ? nullptr
                                : find_handler(str(row.name)));
    }
    return handlers_[command];
}

const match::Pattern* Program::pattern(abi::Str regex) {
    const auto [entry, added] = patterns_.try_emplace(regex);
    std::optional<match::Pattern>& kept = entry->second;
    if (added) {
        auto compiled = match::Pattern::compile(str(regex));
        if (auto* fine = std::get_if<match::Pattern>(&compiled)) kept = std::move(*fine);
    }
    return kept ? &*kept : nullptr;
}

Word Program::action_of(Word op) {
    const auto first_op = [&](Word action) { return story.actions[action].first_op; };
    if (actions_by_op_.empty()) {
        actions_by_op_.resize(story.actions.count);
        std::iota(actions_by_op_.begin(), actions_by_op_.end(), 0);
        std::sort(actions_by_op_.begin(), actions_by_op_.end(),
                  [&](Word a, Word b) { return first_op(a) < first_op(b); });
    }
    return *(std::partition_point(actions_by_op_.begin(), actions_by_op_.end(),
                                  [&](Word action) { return first_op(action) <= op; }) -
             1);
}

Place Program::place(Word op) { return op == kNone ? Place{} : place(action_of(op), op); }

const std::vector<Word>& Program::dialogs_of(Word scene) {
    const auto list = [&](Word of) -> std::vector<Word>& { return dialogs_[std::min(of, story.scenes.count)]; };
    if (dialogs_.empty()) {
        dialogs_.resize(story.scenes.count + 1);
        for (Word dialog = 0; dialog < story.dialogs.count; ++dialog)
            list(story.dialogs[dialog].scene).push_back(dialog);
    }
    return list(scene);
}

Word Program::callee(Word op) const {
    const abi::OpKind kind = story.ops[op].kind();
    if (kind == abi::OpKind::call) return read<op::Call>(op).action.row();
    return kind == abi::OpKind::call_in_scene ? read<op::CallInScene>(op).action.row() : kNone;
}

std::span<const abi::Operand> Program::arguments(Word op) const {
    return story.ops[op].kind() == abi::OpKind::call ? read<op::Call>(op).arguments.operands
                                                     : read<op::CallInScene>(op).arguments.operands;
}

const abi::Statement* Program::statement_from(Word op) const {
    return std::partition_point(story.statements.begin(), story.statements.end(),
                                [&](const abi::Statement& one) { return one.op < op; });
}

const abi::Statement* Program::statement_at(Word op) const {
    const abi::Statement* row = statement_from(op);
    return row != story.statements.end() && row->op == op ? row : nullptr;
}

Word Program::restart_of(Word op) const {
    if (op::traits_of(story.ops[op].kind()).then != op::Then::pauses) return kNone;
    const abi::Statement* row = statement_at(op);
    return row != nullptr ? row->restart : op;
}

Word Program::find_scene(std::string_view name) const {
    const std::string normal = normal_name(name);
    return find_row(story.scenes,
                    [&](const abi::Scene& one) { return str(one.name) == normal || was_named(str(one.was), normal); });
}

const abi::Character* Program::find_character(std::string_view name) const {
    if (characters_.empty()) {
        for (Word row = 0; row < story.characters.count; ++row)
            characters_.emplace(str(story.characters[row].name), row);
    }
    const auto found = characters_.find(name);
    return found != characters_.end() ? &story.characters[found->second] : nullptr;
}

Word Program::find_extern(std::string_view name, bool func) const {
    return find_row(story.commands, [&](const abi::Command& one) {
        return (one.traits & abi::Command::is_extern) != 0 && ((one.traits & abi::Command::is_func) != 0) == func &&
               str(one.name) == name;
    });
}

Word Program::find_variable(std::string_view name, Word current_scene) const {
    return find_scoped(*this, name, current_scene, [&](Word scene, std::string_view own) {
        return find_row(story.variables, [&](const abi::Variable& one) {
            return one.scene == scene && is_declared(one) && (str(one.name) == own || was_named(str(one.was), own));
        });
    });
}

Word Program::find_action(std::string_view name, Word current_scene) const {
    return find_scoped(*this, name, current_scene, [&](Word scene, std::string_view own) {
        return find_row(story.actions,
                        [&](const abi::Action& one) { return one.scene == scene && str(one.name) == own; });
    });
}

Word Program::find_part(abi::TypeId type, std::string_view name) const {
    const auto [known, added] = parts_.try_emplace(type);
    const abi::Table<abi::TypePart> parts = story.parts_of(type);
    for (Word at = 0; added && at < parts.count; ++at) {
        known->second[str(parts[at].name)] = at;
        for (std::string_view was = str(parts[at].was); !was.empty();) known->second.emplace(take_name(was), at);
    }
    const auto found = known->second.find(name);
    return found != known->second.end() ? found->second : kNone;
}

abi::Str Program::find_message(std::string_view source) const {
    if (messages_.empty()) {
        const auto add = [&](const ConstantItem& one) {
            const auto message = static_cast<abi::Str>(one.bits);
            if (one.kind == abi::Type::text) messages_.emplace(str(message), message);
        };
        std::set<Word> seen;
        for (const abi::Operand& one : story.operands) {
            if (!one.constant()) continue;
            add({one.kind(), one.low});
            if (abi::is_composite(one.kind()) && seen.insert(one.low).second)
                each_leaf({story.text + one.low, one.high}, add);
        }
    }
    const auto found = messages_.find(source);
    return found != messages_.end() ? found->second : kNone;
}

std::string Program::full_name(Word scene, abi::Str name) const {
    std::string full;
    if (scene != kNone) full.append(str(story.scenes[scene].name)) += '.';
    return full.append(str(name));
}

const abi::Language* Program::find_language(std::string_view code) const {
    const Word found =
        find_row(story.languages, [&](const abi::Language& one) { return same_language(str(one.code), code); });
    return found != kNone ? &story.languages[found] : nullptr;
}

bool Program::set_language(std::string_view code) {
    const abi::Language* found = find_language(code);
    if (found == nullptr && !code.empty() && !same_language(setting("language"), code)) return false;
    language_ = found == nullptr ? kNone : static_cast<Word>(found - story.languages.begin());
    language_code_ = found == nullptr ? std::string_view() : str(found->code);
    return true;
}

abi::Str Program::translated(abi::Str source, const abi::Language& language) const {
    const abi::Translation* first = story.translations.rows + language.first_translation;
    const abi::Translation* last = first + language.translation_count;
    const abi::Translation* found =
        std::partition_point(first, last, [&](const abi::Translation& one) { return one.source < source; });
    return found != last && found->source == source ? found->translated : source;
}

}  // namespace ssf::core
