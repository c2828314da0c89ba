#include "runtime/core/screens/viewing.h"

#include "runtime/core/machine/collections.h"
#include "runtime/core/machine/machine.h"
#include "runtime/core/machine/words.h"
#include "runtime/value/limits.h"

namespace ssf::core {

template <class Fill>
Page Viewing::build(std::string name, Word root, const Fill& fill) {
    Page page{{std::move(name)}};
    TreeBuilder builder(page, root);
    tree_ = &builder;
    fuel_ = kMostScreenSteps;
    failure.reset();
    answers.clear();
    try {
        fill();
        if (!failure) builder.finish();
    } catch (StoryError& error) {
        failure = {{}, std::move(error.cause)};
    }
    tree_ = nullptr;
    if (failure) page.tree.elements.assign(1, {});
    page.tree.failure = failure;
    return page;
}

Page Viewing::make(const Root& root) {
    const abi::Screen& row = story.program.story.screens[root.screen];
    Page page = build(std::string(story.program.str(row.name)), root_id(story.program, root.screen, root.use),
                      [&] { run(story, row.view, root.arguments); });
    page.tree.use = root.use;
    page.tree.active = root.active;
    for (Element& one : page.tree.elements) one.waits = !root.active || (one.decides && !root.can_decide);
    return page;
}

Page Viewing::make(std::string_view name, std::span<const Datum> arguments) {
    Page page = build(std::string(name), key_of(name) >> 1U, [&] { run_named(name, arguments, true); });
    page.tree.use = Use::opened;
    return page;
}

void Viewing::press(const Control& control) {
    fuel_ = kMostScreenSteps;
    failure.reset();
    run(control.is_standard ? *standard_ : story, control.presses, control.arguments, control.option);
}

TreeBuilder& Viewing::tree() const {
    if (tree_ == nullptr) throw StoryError{"an element stands outside any screen"};
    return *tree_;
}

void Viewing::borrow(Context& from, std::string_view name, std::span<const Datum> arguments) {
    if (depth_ > kDeepestElement) throw StoryError{"`" + std::string(name) + "` uses itself without end"};
    fuel_ = from.fuel;
    if (!run_named(name, arguments, is_standard(from.program)) && !name.starts_with("style ")) tree().put_content();
    from.fuel = fuel_;
    if (failure) throw StoryError{failure->cause};
}

bool Viewing::run_named(std::string_view name, std::span<const Datum> arguments, bool story_first) {
    const Standing* owner =
        story_first && !standard_only && story.program.find_screen(name) != kNone ? &story : standard_;
    const Word found = owner != nullptr ? owner->program.find_screen(name) : kNone;
    if (found == kNone) return false;
    const Word view = owner->program.story.screens[found].view;
    if (owner->program.story.actions[view].parameter_count != arguments.size())
        throw StoryError{"`" + std::string(name) + "` is given the wrong number of arguments"};
    run(*owner, view, arguments);
    return true;
}

void Viewing::run(const Standing& standing, Word action, std::span<const Datum> arguments, Word option) {
    if (standing.program.story.actions[action].broken != 0) return;
    Schedule tasks;
    tasks.tasks[0].waits = Task::Wait::input;
    Machine machine(standing.program, standing.state, standing.outside, tasks);
    machine.observer = this;
    machine.viewing = this;
    if (option != kNone)
        std::tie(machine.coverage, machine.newly_covered) = std::pair(standing.coverage, standing.newly_covered);
    machine.refuel(fuel_);
    machine.start_aside(action, arguments, option);
    Program* const outer = std::exchange(running_, &standing.program);
    ++depth_;
    machine.finish_act();
    --depth_;
    running_ = outer;
    fuel_ = machine.fuel_left();
}

void Viewing::ambient_failed(Word op, std::string_view cause) {
    if (!failure) failure = {{}, std::string(cause)};
    // The innermost place in the story's own text.
    if (!failure->place.file.empty() || is_standard(*running_)) return;
    failure->place = running_->place(op);
    failed_op = op;
}

Datum portable(const Program& program, const State& state, abi::TypeId type, Datum value) {
    if (abi::kind_of(type) == abi::Type::text) {
        std::string marked;
        render(program, value.box, &state, marked);
        return {{}, Box(marked)};
    }
    if (!abi::is_composite(abi::kind_of(type))) return value;
    std::vector<Datum> all = items::flat(value.box);
    for (std::size_t at = 0; at < all.size(); ++at)
        all[at] = portable(program, state, item_type(program.story, type, at), std::move(all[at]));
    return {{}, items::of(std::move(all))};
}

}  // namespace ssf::core
