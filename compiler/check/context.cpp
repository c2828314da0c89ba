#include "compiler/check/context.h"

#include <algorithm>
#include <utility>

#include "runtime/value/hash.h"

namespace ssf::checking {

Context::Context(World& known, Scope& runs_in, Word row)
    : world(known),
      diagnostics(known.diagnostics),
      scope(runs_in),
      action(row),
      out(known),
      fingerprints(known, out, nullptr),
      names(known, runs_in, flow.gotos, out, nullptr) {}

Context::Context(Context& outer, Word row, Builder::Slots taken)
    : world(outer.world),
      diagnostics(outer.diagnostics),
      scope(outer.scope),
      action(row),
      parent(&outer),
      out(world, taken),
      fingerprints(world, out, &outer.fingerprints),
      names(world, scope, flow.gotos, out, &outer.names) {}

void note_effect(Context& context, Effect effect, Span span, std::string_view verb, std::string_view subject) {
    context.flow.acted = true;
    for (auto rule = context.rules.rbegin(); rule != context.rules.rend(); ++rule) {
        // Reported here, so it is not passed on to be reported again at each caller.
        if (((*rule)->forbidden & effects(effect)) != 0)
            return report_breach(**rule, {span, verb, std::string(subject)}, context.diagnostics);
    }
    context.recent |= effects(effect);
    if ((context.summary.direct & effects(effect)) != 0) return;
    context.summary.direct |= effects(effect);
    context.summary.causes.emplace_back(effect, Cause{span, verb, std::string(subject)});
}

void note_pause(Context& context, Span span, std::string_view verb) {
    note_effect(context, Effect::pauses, span, verb);
    if (context.flow.gotos.empty() || !context.flow.reachable || std::exchange(context.warned_of_goto, true)) return;
    report_pause_after_goto(span, context.diagnostics);
}

Edge& add_edge(Context& context, Edge::How how, Word target, Span span) {
    context.flow.acted = true;
    // A task's body was checked under these rules itself.
    const bool own_rules = how == Edge::How::fork || how == Edge::How::spawn;
    return context.summary.edges.emplace_back(
        Edge{how, target, span, own_rules ? std::vector<const Rule*>() : context.rules});
}

Word unique_key(Context& context, Word key) {
    const Word twins = context.key_counts[key]++;
    return twins == 0 ? key : key_of("twin", std::uint64_t{twins} << 32U | key);
}

void leave_action(Context& context) {
    context.out.leave();
    context.flow = {false, {}};
}

void finish_action(Context& context, const Typed& result) {
    context.out.add(op::Leave{context.out.use(result)});
    context.out.leave();
    context.out.finish(context.action);
    for (Edge& edge : context.summary.edges) edge.motion += context.world.out.actions[context.action].first_op;
    context.summary.title = std::move(context.world.summaries[context.action].title);
    context.world.summaries[context.action] = std::move(context.summary);
}

void merge_flow(Flow& into, const Flow& other) {
    if (!other.reachable) return;
    if (!into.reachable) into = {};
    into.acted = into.acted || other.acted;
    // More would only make a long action quadratic, to catch a mistake that the first few already show.
    constexpr std::size_t kMostGotos = 16;
    for (Scope* scene : other.gotos) {
        const bool known = std::find(into.gotos.begin(), into.gotos.end(), scene) != into.gotos.end();
        if (!known && into.gotos.size() < kMostGotos) into.gotos.push_back(scene);
    }
}

}  // namespace ssf::checking
