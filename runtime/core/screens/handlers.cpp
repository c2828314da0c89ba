#include <algorithm>

#include "runtime/core/machine/collections.h"
#include "runtime/core/machine/data.h"
#include "runtime/core/machine/flow.h"
#include "runtime/core/machine/handlers/screens.h"
#include "runtime/core/machine/words.h"
#include "runtime/core/screens/viewing.h"
#include "runtime/value/settings.h"

namespace ssf::core::handlers {
namespace {

constexpr std::int64_t kElementSteps = 100;

TreeBuilder& tree_of(const Context& context) {
    if (context.viewing == nullptr) throw StoryError{"an element stands outside any screen"};
    return context.viewing->tree();
}

PlayerView* player_of(const Context& context) {
    if (context.viewing != nullptr) return context.viewing->player;
    return context.observer != nullptr ? context.observer->player() : nullptr;
}

bool is_by_player(const Context& context) { return context.viewing != nullptr && context.viewing->by_player; }

std::vector<Datum> data_of(const Operands& operands, std::span<const abi::Operand> all) {
    std::vector<Datum> data;
    data.reserve(all.size());
    for (const abi::Operand& one : all) data.push_back(operands.datum(one));
    return data;
}

void render_operand(Context& context, const Operands& operands, const abi::Operand& text, std::string& out) {
    if (text.constant()) {
        out = render_message(context.program, text.low, context.state, context.scratch);
    } else {
        render(context.program, operands.box_slot(text), &context.state, out);
    }
    context.charge(out.size());
}

// By name where it has one, so that it is the same after a patch.
std::uint64_t hash_turn(Context& context, const Operands& operands, const abi::Operand& value, std::uint64_t seed) {
    if (value.kind() == abi::Type::integer) return seed * 31 + static_cast<std::uint64_t>(operands.integer(value));
    context.scratch.clear();
    print(context.program, value.type(), operands.datum(value), context.scratch);
    context.charge(context.scratch.size());
    return hash_bytes(context.scratch, seed);
}

Datum empty_value(const Program& program, abi::TypeId type) {
    return abi::kind_of(type) == abi::Type::record ? Datum{{}, items::of(default_fields(program, type))} : Datum{};
}

}  // namespace

// It is made once here, so that a mistake in it is the story's error wherever it is played.
bool run(Context& context, const Operands& operands, const op::Screen& screen) {
    Viewing viewing({context.program, context.state, context.outside});
    viewing.make({screen.screen.row(), Use::run, data_of(operands, screen.arguments.operands)});
    if (viewing.failure) throw StoryError{std::move(viewing.failure->cause), viewing.failed_op};
    return pause_at(context, Pause::Kind::screen, context.frame().op);
}

void run(Context& context, const Operands& operands, const op::Dismiss& dismiss) {
    const Program& program = context.program;
    State& state = context.state;
    const auto id = static_cast<Word>(static_cast<std::uint64_t>(operands.integer(dismiss.instance)) >> 32U);
    std::erase_if(state.scenery.screens,
                  [&](const Mount& one) { return root_id(program, one.screen, Use::shown) == id; });
    std::erase_if(state.opened, [&](const Mount& one) { return root_id(program, one.screen, Use::opened) == id; });
    Task& task = context.task();
    Frame* below = task.frames.size() > 1 ? &task.frames.end()[-2] : nullptr;
    if (below != nullptr && id % 4 == static_cast<Word>(Use::run) &&
        program.story.ops[below->op].kind() == abi::OpKind::screen) {
        const abi::Operand result = program.read<op::Screen>(below->op).result;
        if (result.given() && dismiss.result.given())
            Operands(program, state, task, *below).put(result, operands.datum(dismiss.result));
        below->next = Frame::Next::following_op;
        if (context.observer != nullptr) context.observer->dismissed();
    }
    forget_views(program, state);
}

void run(Context& context, const Operands& operands, const op::Mount& mounted) {
    context.spend(kCommandSteps);
    std::vector<Datum> arguments = data_of(operands, mounted.arguments.operands);
    if (is_by_player(context)) {
        const abi::Str name = context.program.story.screens[mounted.screen.row()].name;
        return context.viewing->player->open(context.program.str(name), arguments);
    }
    mount(context.program, context.state, mounted.opens.bits() != 0 ? Use::opened : Use::shown,
          {mounted.screen.row(), std::move(arguments)});
}

void run(Context& context, const Operands&, const op::Unmount& unmount) {
    context.spend(kCommandSteps);
    if (unmount.screen.given()) return hide_screen(context.program, context.state, unmount.screen.row());
    if (is_by_player(context)) return context.viewing->player->close();
    // One of the player's parts may be in the story's screen.
    if (context.viewing != nullptr)
        return void(close_screen(context.viewing->story.program, context.viewing->story.state));
    close_screen(context.program, context.state);
}

void run(Context& context, const Operands& operands, const op::Open& open) {
    context.spend(kElementSteps);
    Element& made = tree_of(context).open(static_cast<ElementKind>(open.kind.low), open.key.low);
    made.place = context.program.place(context.frame().action, context.frame().op);
    if (open.text.given()) render_operand(context, operands, open.text, made.text.marked);
    if (open.value.given()) made.value = to_value(context.program, open.value.type(), operands.datum(open.value));
}

void run(Context& context, const Operands& operands, const op::Set& set) {
    // Far beyond any screen.
    constexpr double kFarthest = 1e7;
    Style& style = tree_of(context).current().style;
    const Word count = set.properties.size();
    style.reserve(count);
    context.spend(kItemSteps * count);
    for (Word at = 0; at < count; ++at) {
        const auto [code, value] = set.properties[at];
        Setting setting{static_cast<Property>(code.low & 0xFFU), static_cast<When>(code.low >> 8U)};
        if (abi::is_scalar(value.kind())) {
            const Slot number = operands.scalar(value);
            setting.number = std::clamp(value.kind() == abi::Type::real ? number.f : static_cast<double>(number.i),
                                        -kFarthest, kFarthest);
        } else if (value.kind() == abi::Type::text) {
            render_operand(context, operands, value, setting.chars);
        } else if (!read_setting(operands.chars(value), setting)) {
            throw StoryError{'"' + std::string(operands.chars(value)) + "\" is not " + expected_of(setting.property)};
        }
        style.add(std::move(setting));
    }
}

void run(Context& context, const Operands& operands, const op::Range& range) {
    constexpr double kUsualSteps = 20;
    Element& element = tree_of(context).current();
    element.min = operands.scalar(range.min).f;
    element.max = std::max(operands.scalar(range.max).f, element.min);
    element.step = operands.scalar(range.step).f;
    if (std::holds_alternative<std::int64_t>(element.value)) element.step = std::max(element.step, 1.0);
    if (element.step <= 0) element.step = element.max / kUsualSteps - element.min / kUsualSteps;
}

void run(Context& context, const Operands& operands, const op::Control& control) {
    TreeBuilder& tree = tree_of(context);
    const Program& program = context.program;
    const Word first = program.choice_at(program.story.actions[control.presses.row()].first_op).first_option;
    tree.current().enabled = operands.integer(control.enabled) != 0;
    tree.current().decides = program.story.options[first + control.option.low].reach != abi::Option::view;
    tree.add({context.viewing->is_standard(program), control.presses.row(), control.option.low,
              data_of(operands, control.arguments.operands)});
}

void run(Context& context, const Operands&, const op::Close& close) {
    close.lends.bits() != 0 ? tree_of(context).lend() : tree_of(context).close();
}

void run(Context& context, const Operands& operands, const op::Enter& enter) {
    context.spend(kElementSteps);
    std::uint64_t key = enter.key.low;
    for (const abi::Operand& value : enter.values) key = hash_turn(context, operands, value, key);
    tree_of(context).enter(key, enter.is_part.bits() != 0);
}

void run(Context& context, const Operands&, const op::Exit&) { tree_of(context).exit(); }

void run(Context& context, const Operands&, const op::Content&) { tree_of(context).put_content(); }

void run(Context& context, const Operands& operands, const op::Instance& instance) {
    operands.scalar_slot(instance.result).i = tree_of(context).instance();
}

void run(Context& context, const Operands& operands, const op::Borrow& borrow) {
    context.spend(kCommandSteps);
    std::vector<Datum> arguments;
    for (const abi::Operand& one : borrow.arguments)
        arguments.push_back(portable(context.program, context.state, one.type(), operands.datum(one)));
    if (borrow.opens.bits() == 0) {
        tree_of(context);
        context.viewing->borrow(context, operands.chars(borrow.name), arguments);
    } else if (PlayerView* player = player_of(context)) {
        player->open(operands.chars(borrow.name), arguments);
    }
}

void run(Context& context, const Operands& operands, const op::Player& asked) {
    context.spend(kCommandSteps);
    const Program& program = context.program;
    PlayerView* player = player_of(context);
    const std::string_view name = program.str(program.story.commands[asked.command.row()].name);
    Arguments arguments;
    for (const abi::Operand& one : asked.arguments)
        arguments.push_back(to_value(program, one.type(), operands.datum(one)));
    if (!asked.result.given()) {
        if (player != nullptr) player->tell(name, arguments);
        return;
    }
    const auto answer = [&] {
        const abi::TypeId type = asked.result.type();
        const bool asks = player != nullptr && context.viewing != nullptr;
        std::optional<Datum> given = asks ? restore(program, type, player->ask(name, arguments)) : std::nullopt;
        // With no player, a menu's words stay in English.
        if (!asks && name == "menu_word") return Datum{{}, Box(to_string(arguments[0]))};
        return given ? std::move(*given) : empty_value(program, type);
    };
    if (!arguments.empty() || context.viewing == nullptr) return operands.put(asked.result, answer());
    const auto [known, added] = context.viewing->answers.try_emplace({&program, asked.command.row()});
    if (added) known->second = answer();
    operands.put(asked.result, Datum(known->second));
}

}  // namespace ssf::core::handlers
