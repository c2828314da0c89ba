#pragma once

#include <ssf/abi.h>

#include <array>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "runtime/core/machine/state.h"
#include "runtime/match/match.h"

namespace ssf::core {

class Atlas;
struct Call;
struct StageEdit;
using Handler = void (*)(const Call& call, StageEdit& edit);

// A compiled story, and what is worked out from it. All of that is done on first use, so that
// start-up does not grow with the story.
class Program {
public:
    explicit Program(const abi::Story& compiled) : story(compiled) {}

    const abi::Story story;
    bool aside = false, one_scene = false;  // As in GameOptions.

    std::string_view str(abi::Str offset) const { return story.text + offset; }
    std::uint64_t hash() const { return std::uint64_t{story.header.hash_high} << 32U | story.header.hash_low; }
    std::string_view setting(std::string_view key) const;

    // Null for an extern.
    Handler handler(Word command);
    // Null if the pattern is wrong, which the compiler has ruled out.
    const match::Pattern* pattern(abi::Str regex);

    // The box of a constant that is not a scalar. Those used lately are kept, so that a loop does not allocate.
    Box constant(const abi::Operand& operand) const {
        if (abi::is_composite(operand.kind())) return composite(operand);
        auto& [known, box] = constants_[operand.low % constants_.size()];
        if (known.head != operand.head || known.low != operand.low || known.high != operand.high) {
            box = make_constant(operand);
            known = operand;
        }
        return box;
    }

    // A constant collection or record. These are all kept.
    const Box& composite(const abi::Operand& operand) const;
    Atlas& atlas() const;
    bool has_for_loops() const;
    const std::vector<Word>& view_variables() const;

    Word action_of(Word op);
    Place place(Word op);
    Place place(Word action, Word op) const { return {str(story.actions[action].file), story.ops[op].line}; }
    // kNone gives those of the top level.
    const std::vector<Word>& dialogs_of(Word scene);
    // An op that is known to be of that kind, with its operands by name.
    template <class Op>
    Op read(Word op) const {
        return op::read<Op>(story.ops[op], story.operands.rows);
    }
    const abi::Choice& choice_at(Word op) const { return story.choices[read<op::Choice>(op).choice.row()]; }
    // The action that an op calls, or kNone.
    Word callee(Word op) const;
    // Those of such an op.
    std::span<const abi::Operand> arguments(Word op) const;
    // The first row at or after that op; and its own, or null.
    const abi::Statement* statement_from(Word op) const;
    const abi::Statement* statement_at(Word op) const;
    // Where a pause's statement starts; kNone if the op is no pause.
    Word restart_of(Word op) const;

    // These give kNone for an unknown name. The last two take `name` or `scene.name`.
    Word find_scene(std::string_view name) const;
    Word find_screen(std::string_view name) const;
    const abi::Character* find_character(std::string_view name) const;  // Or null.
    Word find_extern(std::string_view name, bool func) const;
    Word find_variable(std::string_view name, Word current_scene) const;
    Word find_action(std::string_view name, Word current_scene) const;
    // A member or a field, by its name or an old one.
    Word find_part(abi::TypeId type, std::string_view name) const;
    // The message of a `text` value, by its marked source.
    abi::Str find_message(std::string_view source) const;
    std::string full_name(Word scene, abi::Str name) const;

    // Null if there is no such translation.
    const abi::Language* find_language(std::string_view code) const;
    // False if there is no such translation.
    bool set_language(std::string_view code);
    const std::string& language() const { return language_code_; }
    abi::Str translated(abi::Str source) const {
        return language_ == kNone ? source : translated(source, story.languages[language_]);
    }
    abi::Str translated(abi::Str source, const abi::Language& language) const;

private:
    Box make_constant(const abi::Operand& constant) const;

    std::vector<Handler> handlers_;
    std::unordered_map<abi::Str, std::optional<match::Pattern>> patterns_;
    std::vector<Word> actions_by_op_;
    std::vector<std::vector<Word>> dialogs_;
    mutable std::array<std::pair<abi::Operand, Box>, 64> constants_{};
    mutable std::unordered_map<std::uint64_t, Box> composites_;
    mutable std::map<abi::TypeId, std::unordered_map<std::string_view, Word>> parts_;
    mutable std::shared_ptr<Atlas> atlas_;
    mutable std::optional<bool> has_for_loops_;
    mutable std::optional<std::vector<Word>> view_variables_;
    mutable std::unordered_map<std::string_view, Word> screens_, characters_;
    mutable std::map<std::string_view, abi::Str> messages_;
    Word language_ = kNone;
    std::string language_code_;
};

// Whether the writer declared it, unlike a tag or the mark of a `once` option.
inline bool is_declared(const abi::Variable& variable) {
    return variable.role == abi::Variable::ordinary || variable.role == abi::Variable::persistent;
}

// From the bytes that runtime/value/constants.h describes.
Box constant_items(std::string_view bytes);

// Removes the first name from `was`, a list of old names, and returns it.
std::string_view take_name(std::string_view& was);

}  // namespace ssf::core
