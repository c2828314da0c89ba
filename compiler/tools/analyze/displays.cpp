// A screen with no control and no way to fail only shows things, so what it tests cannot change the story. Without
// this, `for message in chat { chat_bubble … }` would make a state of every conversation. Nor can a screen that only
// the player puts up, such as a gallery on the title, which would make one of every set of pictures.

#include <algorithm>
#include <variant>

#include "compiler/tools/analyze/flow.h"

namespace ssf::analysis {
namespace {

using Rule = Step::Rule;

bool has_op(const ir::Story& story, const std::vector<Block>& blocks, abi::OpKind kind) {
    return std::ranges::any_of(blocks, [&](const Block& block) {
        return std::ranges::any_of(
            block.steps, [&](const Step& step) { return step.op != kNone && story.ops[step.op].kind() == kind; });
    });
}

// `op` is the one that the step is part of.
bool is_harmless(const ir::Story& story, const Flow& flow, const Step& step, Word op) {
    if (step.can_overflow || step.rule == Rule::parse || step.rule == Rule::draw) return false;
    if (step.target != kNone && flow.cells[step.target].home == Cell::Home::state) return false;
    // The values of a loop's turn only tell its controls apart.
    if (step.rule == Rule::inspect) return op != kNone && story.ops[op].kind() == abi::OpKind::enter;
    if (step.rule != Rule::divide && step.rule != Rule::remainder) return true;
    const Cell& divisor = flow.cells[step.right];
    return divisor.home == Cell::Home::constant && divisor.values.low > 0;
}

bool has_loop(const ir::Function& function) {
    return std::ranges::any_of(
        function.blocks, [](const ir::Block& block) { return std::holds_alternative<ir::Repeat>(block.terminator); });
}

// Whether each action, with all that it calls, offers no control, changes nothing and cannot fail.
std::vector<bool> find_inert(const ir::Story& story, const Flow& flow, const std::vector<bool>& is_view) {
    std::vector<bool> alone(story.actions.size()), inert(alone);
    std::vector<std::vector<Word>> callees(story.actions.size());
    for (Word action = 0; action < story.actions.size(); ++action) {
        // A view's loops all end, and a func's may not.
        bool harmless = (is_view[action] || !has_loop(story.functions[action])) &&
                        !has_op(story, flow.actions[action], abi::OpKind::control);
        for (const Block& block : flow.actions[action]) {
            Word op = kNone;
            for (auto step = block.steps.rbegin(); harmless && step != block.steps.rend(); ++step) {
                if (step->op != kNone) op = step->op;
                if (step->lead == Step::Lead::action) callees[action].push_back(step->led_to);
                harmless = is_harmless(story, flow, *step, op);
            }
        }
        alone[action] = harmless;
    }
    // One that calls itself stays out.
    solve_backward(callees, [&](Word action) {
        if (inert[action] || !alone[action]) return false;
        inert[action] = std::ranges::all_of(callees[action], [&](Word callee) -> bool { return inert[callee]; });
        return static_cast<bool>(inert[action]);
    });
    return inert;
}

// Whether a playthrough may run each action. Only views and their presses are in doubt.
std::vector<bool> find_played(const ir::Story& story, const Flow& flow, const std::vector<bool>& is_view) {
    std::vector<bool> played = is_view;
    played.flip();
    for (Word op = 0; op < story.ops.size(); ++op) {
        if (story.ops[op].kind() == abi::OpKind::control) played[story.read<op::Control>(op).presses.row()] = false;
    }
    std::vector<Word> waiting;
    for (Word action = 0; action < played.size(); ++action) {
        if (played[action]) waiting.push_back(action);
    }
    while (!waiting.empty()) {
        const Word action = waiting.back();
        waiting.pop_back();
        for (const Block& block : flow.actions[action]) {
            for (const Step& step : block.steps) {
                if (step.lead != Step::Lead::action || played[step.led_to]) continue;
                played[step.led_to] = true;
                waiting.push_back(step.led_to);
            }
        }
    }
    return played;
}

}  // namespace

void drop_tests_of_displays(const ir::Story& story, Flow& flow) {
    if (story.screens.empty()) return;
    std::vector<bool> is_view(story.actions.size());
    for (const abi::Screen& screen : story.screens) is_view[screen.view] = true;
    const std::vector<bool> inert = find_inert(story, flow, is_view), played = find_played(story, flow, is_view);
    for (const abi::Screen& screen : story.screens) {
        std::vector<Block>& blocks = flow.actions[screen.view];
        // What a part is lent may hold controls.
        if (played[screen.view] && (!inert[screen.view] || has_op(story, blocks, abi::OpKind::content))) continue;
        for (Block& block : blocks) {
            for (Step& step : block.steps) {
                if (step.rule == Rule::compare || step.rule == Rule::equate || step.rule == Rule::inspect)
                    step.rule = Rule::none;
            }
        }
    }
}

}  // namespace ssf::analysis
