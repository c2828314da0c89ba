#include "compiler/check/effects.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/check/components.h"

namespace ssf::checking {

constexpr Effects kEveryEffect = (1U << kEffectCount) - 1;

const Rule kInitRule{Kind{"not-in-init"}, "`init`",
                     effects(Effect::pauses, Effect::leaves, Effect::queues, Effect::spawns, Effect::texts,
                             Effect::draws, Effect::waits, Effect::steers),
                     "`init` only sets variables, tags and dialogs; move this to `first_come`"};
const Rule kForkRule{Kind{"not-in-fork"}, "`fork`", effects(Effect::pauses, Effect::leaves),
                     "a fork may not pause, jump or end the story; move this out of it"};
const Rule kSpawnRule{
    Kind{"not-in-spawn"}, "`spawn`",
    effects(Effect::pauses, Effect::leaves, Effect::writes, Effect::queues, Effect::spawns, Effect::texts,
            Effect::remembers, Effect::steers),
    "an ambient task may only read, wait, move sprites and make sounds; a `fork` may change the story", true};
const Rule kWithRule{Kind{"not-in-with"}, "`with`", effects(Effect::pauses, Effect::leaves),
                     "`with` holds stage changes that happen at once; move this after it"};
const Rule kHookRule{Kind{"not-in-hook"}, "hook", effects(Effect::pauses, Effect::leaves),
                     "a hook runs at every line, so it may not pause, jump or end the story"};
const Rule kFuncRule{Kind{"not-in-func"}, "`func`", effects(Effect::rolls),
                     "a func gives the same result each time; draw the number in an action and pass it in"};
const Rule kFuncBodyRule{Kind{"not-in-func"}, "`func`", kEveryEffect & ~effects(Effect::rolls, Effect::senses),
                         "a func only works a value out; an action may do this, and can give a result too"};
const Rule kScreenRule{Kind{"not-in-screen"}, "`screen`", kEveryEffect & ~effects(Effect::senses),
                       "a screen only shows how things stand; the block of a `button` may do this"};
const Rule kStyleRule{Kind{"not-in-screen"}, "`style`", kEveryEffect & ~effects(Effect::senses),
                      "a style only sets properties, as in `padding = 24`"};
const Rule kActionRule{Kind{"not-in-action"}, "action", effects(Effect::senses),
                       "only a screen may, since a save could not replay the answer"};

namespace {

std::string phrase(const Cause& cause) {
    return cause.subject.empty() ? std::string(cause.verb) : fmt::format("{} `{}`", cause.verb, cause.subject);
}

bool follows(const Edge& edge, bool callbacks) {
    return edge.how <= Edge::How::fork || (callbacks && edge.how == Edge::How::motion);
}

// Who can reach whom, and by which shortest way each effect is reached.
class Reach {
public:
    Reach(const std::vector<ActionSummary>& actions, bool callbacks)
        : actions_(actions), callers_(actions.size()), effects_(actions.size()), next_(actions.size()) {
        for (Word from = 0; from < actions.size(); ++from) {
            for (const Edge& edge : actions[from].edges) {
                if (follows(edge, callbacks)) callers_[edge.target].push_back(from);
            }
        }
        for (unsigned effect = 0; effect < kEffectCount; ++effect) spread(effect);
        component_ = components_of(callers_);
    }

    Effects effects_of(Word action) const { return effects_[action]; }
    // Actions that can all reach one another share a component.
    Word component(Word action) const { return component_[action]; }

    // "calls `a`, which calls `b`, which writes `n`", and the cause at its end.
    std::pair<std::string, const Cause*> chain(Word action, unsigned effect) const {
        constexpr int kLongestChain = 6;
        std::string text;
        for (int links = 0;; action = next_[action][effect]) {
            const ActionSummary& summary = actions_[action];
            if (!summary.title.empty() && ++links <= kLongestChain) {
                text += fmt::format("{} `{}`, which ", summary.is_send ? "sends" : "calls", summary.title);
            } else if (!summary.title.empty() && links == kLongestChain + 1) {
                text += "in the end ";
            }
            for (const auto& [done, cause] : summary.causes) {
                if (static_cast<unsigned>(done) == effect) return {text + phrase(cause), &cause};
            }
        }
    }

private:
    void spread(unsigned effect) {
        const Effects bit = 1U << effect;
        std::vector<Word> queue;
        for (Word action = 0; action < actions_.size(); ++action) {
            if ((actions_[action].direct & bit) == 0) continue;
            effects_[action] |= bit;
            queue.push_back(action);
        }
        for (std::size_t at = 0; at < queue.size(); ++at) {
            for (const Word caller : callers_[queue[at]]) {
                if ((effects_[caller] & bit) != 0) continue;
                effects_[caller] |= bit;
                next_[caller][effect] = queue[at];
                queue.push_back(caller);
            }
        }
    }

    const std::vector<ActionSummary>& actions_;
    Graph callers_;
    std::vector<Effects> effects_;
    std::vector<std::array<Word, kEffectCount>> next_;
    std::vector<Word> component_;
};

void enforce(const Edge& edge, const Reach& calls, const Reach& with_callbacks, Diagnostics& diagnostics) {
    for (auto rule = edge.rules.rbegin(); rule != edge.rules.rend(); ++rule) {
        const Reach& reach = (*rule)->follows_callbacks ? with_callbacks : calls;
        const Effects broken = reach.effects_of(edge.target) & (*rule)->forbidden;
        if (broken == 0 || !follows(edge, (*rule)->follows_callbacks)) continue;
        const auto [chain, cause] = reach.chain(edge.target, static_cast<unsigned>(std::countr_zero(broken)));
        diagnostics
            .error((*rule)->kind, edge.span, fmt::format("this {} {}", (*rule)->place, chain),
                   std::string((*rule)->hint))
            .notes.push_back({cause->span, "it " + phrase(*cause) + " here"});
        return;
    }
}

void report_resend(const std::vector<ActionSummary>& actions, const ActionSummary& send, const Reach& calls,
                   Word component, Diagnostics& diagnostics) {
    for (const Edge& to_handler : send.edges) {
        for (const Edge& edge : actions[to_handler.target].edges) {
            if (!follows(edge, false) || calls.component(edge.target) != component) continue;
            const ActionSummary& called = actions[edge.target];
            const std::string through =
                &called == &send || called.title.empty() ? "" : fmt::format(", through `{}`", called.title);
            diagnostics.error(
                Kind{"message-loop"}, edge.span,
                fmt::format("this handler of \"{}\" can send \"{}\" again{}", send.title, send.title, through),
                "that could go on for ever; call an action instead, or send another message");
        }
    }
}

void make_ambient(ir::Story& story, Word at) {
    auto motion = story.read<op::Motion>(at);
    motion.ambient = abi::Operand::make(abi::Place::constant, abi::Type::boolean, 0, 1);
    Word next = story.ops[at].data;
    op::each_operand(motion, [&](const abi::Operand& one) { story.operands[next++] = one; });
}

}  // namespace

void report_breach(const Rule& rule, const Cause& cause, Diagnostics& diagnostics) {
    diagnostics.error(rule.kind, cause.span, fmt::format("this {} {}", rule.place, phrase(cause)),
                      std::string(rule.hint));
}

void report_pause_after_goto(Span span, Diagnostics& diagnostics) {
    diagnostics.warning(Kind{"pause-after-goto"}, span, "this pauses after a `goto`, so it is shown in the old scene",
                        "`goto` waits for the action to end; `jump` leaves at once");
}

std::vector<Effects> check_effects(const std::vector<ActionSummary>& actions, ir::Story& story,
                                   Diagnostics& diagnostics) {
    const Reach calls(actions, false);
    const Reach with_callbacks(actions, true);
    // Components in which a motion's callback leads back to that motion.
    std::vector<bool> cycles(actions.size());
    for (Word action = 0; action < actions.size(); ++action) {
        for (const Edge& edge : actions[action].edges) {
            const Word component = with_callbacks.component(action);
            if (edge.how == Edge::How::motion && with_callbacks.component(edge.target) == component)
                cycles[component] = true;
        }
    }
    for (Word action = 0; action < actions.size(); ++action) {
        const bool keeps_the_rule = (with_callbacks.effects_of(action) & kSpawnRule.forbidden) == 0;
        // A screen's presses begin with a choice, whatever they do.
        story.actions[action].ambient = keeps_the_rule && story.actions[action].presses == 0 ? 1 : 0;
        if (actions[action].is_send)
            report_resend(actions, actions[action], calls, calls.component(action), diagnostics);
        for (const Edge& edge : actions[action].edges) {
            enforce(edge, calls, with_callbacks, diagnostics);
            if (edge.after_goto && (calls.effects_of(edge.target) & effects(Effect::pauses)) != 0) {
                report_pause_after_goto(edge.span, diagnostics);
            }
            if (edge.how == Edge::How::motion && cycles[with_callbacks.component(edge.target)] &&
                (with_callbacks.effects_of(edge.target) & kSpawnRule.forbidden) == 0) {
                make_ambient(story, edge.motion);
            }
        }
    }
    std::vector<Effects> all(actions.size());
    for (Word action = 0; action < actions.size(); ++action) all[action] = calls.effects_of(action);
    return all;
}

}  // namespace ssf::checking
