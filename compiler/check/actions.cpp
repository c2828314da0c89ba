// Whole actions: those that the writer declares, and those made for forks, messages and defaults.

#include <algorithm>

#include "compiler/check/lowering.h"
#include "runtime/value/hash.h"

namespace ssf::checking {

using abi::OpKind;

namespace {

// An action that the runtime starts by its name.
Word entry_action(World& world, Scope& scope, std::string_view name) {
    RunSymbol* symbol = scope.find(&Scope::runs, name);
    if (symbol == nullptr || !symbol->is_action()) return kNone;
    const auto& parameters = parameters_of(world, *symbol);
    const bool unmatched = name == "unmatched";
    const bool takes_line = parameters.size() == 1 && (parameters[0].type == kString || parameters[0].type == kWrong);
    if (!parameters.empty() && !(unmatched && takes_line)) {
        world.error(Kind{"entry-parameters"}, parameters.back().span,
                    unmatched ? "`unmatched` takes at most one parameter, a string"
                              : fmt::format("`{}` cannot have parameters", name),
                    unmatched ? "write `action unmatched(line: string)`" : "the story runs it with none; remove them");
    }
    return world.action(*symbol);
}

void queue_entries(World& world, Scope& scope) {
    const Word init = entry_action(world, scope, "init");
    if (scope.scene == kNone) {
        world.out.header.init = init;
        world.out.header.unmatched = entry_action(world, scope, "unmatched");
    } else {
        world.out.scenes[scope.scene].init = init;
        world.out.scenes[scope.scene].first_come = entry_action(world, scope, "first_come");
        world.out.scenes[scope.scene].come = entry_action(world, scope, "come");
        world.out.scenes[scope.scene].unmatched = entry_action(world, scope, "unmatched");
    }
    for (RunSymbol* symbol : scope.routines) {
        if (symbol->is(RunSymbol::Role::handler)) world.action(*symbol);
        if (symbol->name_func != kNone)
            Lowering(world, scope, symbol->name_func).lower_name(symbol->character->shown, symbol->row);
    }
}

void lower_queued(World& world) {
    for (; !world.jobs.empty(); world.jobs.pop_front()) {
        const Job job = world.jobs.front();
        Lowering(world, *job.scope, job.action).lower_routine(*job.symbol);
    }
}

// SL never looks at an action until it runs, and a library scene may hold some that only suit other callers.
void forgive(World& world, std::size_t first_report, Word first_action) {
    bool forgave = false;
    for (Diagnostic& report : std::span(world.diagnostics.all()).subspan(first_report)) {
        if (report.severity != Severity::error) continue;
        report.severity = Severity::warning;
        forgave = true;
    }
    for (Word action = first_action; forgave && action < world.out.actions.size(); ++action) {
        world.out.actions[action].broken = 1;
    }
}

// Every handler of a message is given the same arguments, though one may ignore them all.
RunSymbol& model_handler(World& world, MessageSymbol& message) {
    const auto takes_some = [&](RunSymbol* handler) { return !parameters_of(world, *handler).empty(); };
    const auto found = std::find_if(message.handlers.begin(), message.handlers.end(), takes_some);
    return found != message.handlers.end() ? **found : *message.handlers[0];
}

void check_handlers(World& world, std::string_view name, MessageSymbol& message) {
    const RunSymbol& model = model_handler(world, message);
    const auto same = [](const auto& a, const auto& b) {
        return a.type == b.type || a.type == kWrong || b.type == kWrong;
    };
    for (RunSymbol* handler : message.handlers) {
        world.note_use(NameIndex::Role::message, name, nullptr, message.handlers[0]->span, handler->span);
        const auto& own = parameters_of(world, *handler);
        if (own.empty() || std::equal(own.begin(), own.end(), model.parameters.begin(), model.parameters.end(), same))
            continue;
        world
            .error(Kind{"handlers-differ"}, handler->span,
                   fmt::format("the handlers of \"{}\" take different parameters", name),
                   "give them the same types in the same order, or none")
            .notes.push_back({model.span, "the other is here"});
    }
}

void list_samples(World& world) {
    for (RunSymbol* symbol : world.top.routines) {
        if (!symbol->is(RunSymbol::Role::extern_func)) continue;
        for (const ast::Expr& sample : symbol->routine->samples) {
            const Word command = world.command(*symbol);
            Typed value = Lowering(world, world.top).constant(sample, symbol->result);
            world.out.samples.push_back({command, value.bits, std::move(value.chars)});
        }
    }
}

}  // namespace

void lower_actions(World& world) {
    for (auto& [name, message] : world.messages) check_handlers(world, name, message);
    std::vector<Scope*> scopes{&world.top};
    for (Scope& scene : world.scenes) scopes.push_back(&scene);
    for (Scope* scope : scopes) {
        queue_entries(world, *scope);
        lower_queued(world);
    }
    // These are about to be run, so nothing in them is forgiven.
    for (RunSymbol* symbol : world.additions) world.action(*symbol);
    lower_queued(world);
    list_samples(world);
    if (!world.diagnostics.has_errors()) {
        for (Scope* scope : scopes) warn_of_misspelt_entries(world, *scope);
    }
    const std::size_t first_report = world.diagnostics.all().size();
    const Word first_unreached = count_of(world.out.actions);
    for (Scope* scope : scopes) {
        for (RunSymbol* symbol : scope->routines) {
            if (symbol->copies.empty() && (symbol->is_action() || symbol->is(RunSymbol::Role::func)))
                world.action(*symbol);
        }
        lower_queued(world);
    }
    if (world.uses_call_extern) forgive(world, first_report, first_unreached);
}

Lowering::Lowering(World& world, Scope& scope, Word action)
    : world_(world), scope_(scope), home_(&scope), action_(action), out_(world) {}

Lowering::Lowering(Lowering& parent, Word action)
    : world_(parent.world_),
      scope_(parent.scope_),
      home_(parent.home_),
      action_(action),
      out_(parent.world_, parent.out_.top),
      parent_(&parent),
      rules_(parent.rules_) {
    flow_.gotos = parent.flow_.gotos;
    warned_of_goto_ = true;
}

void Lowering::lower_routine(RunSymbol& symbol) {
    home_ = symbol.scope;
    out_.line = symbol.span.line();
    if (action_ == (scope_.scene == kNone ? world_.out.header.init : world_.out.scenes[scope_.scene].init))
        rules_.push_back(&kInitRule);
    for (const ParameterSymbol& parameter : parameters_of(world_, symbol)) {
        const Typed slot = out_.new_slot(parameter.type);
        out_.add_parameter(parameter.name, slot);
        if (!locals_.contains(parameter.name)) declare_local({parameter.name, parameter.span}, slot, true);
    }
    if (symbol.is_action()) {
        block(*symbol.body, 0);
        out_.line = symbol.body->span.source != nullptr && symbol.body->span.end > 0
                        ? symbol.span.source->line_of(symbol.body->span.end - 1)
                        : out_.line;
        return finish();
    }
    rules_.push_back(&kFuncRule);
    finish(symbol.routine->value ? expect(*symbol.routine->value, symbol.result) : Typed{});
}

void Lowering::lower_name(const ast::Expr& shown, Word character) {
    out_.line = shown.span.line();
    rules_.push_back(&kFuncRule);
    finish(character_name(shown, character));
}

void Lowering::finish(const Typed& result) {
    if (result.wrong()) {
        out_.op(OpKind::leave, {});
    } else {
        out_.op(OpKind::leave, {result});
    }
    out_.leave();
    const Word first_operand = out_.finish(action_);
    for (Edge& edge : conduct_.edges) edge.ambient_operand += first_operand;
    conduct_.title = std::move(world_.conduct[action_].title);
    world_.conduct[action_] = std::move(conduct_);
}

void Lowering::does(Effect effect, Span span, std::string_view verb, std::string_view subject) {
    for (auto rule = rules_.rbegin(); rule != rules_.rend(); ++rule) {
        // Reported here, so it is not passed on to be reported again at each caller.
        if (((*rule)->forbidden & effects(effect)) != 0)
            return report_breach(**rule, {span, verb, std::string(subject)}, world_.diagnostics);
    }
    if ((conduct_.direct & effects(effect)) != 0) return;
    conduct_.direct |= effects(effect);
    conduct_.deeds.emplace_back(effect, Deed{span, verb, std::string(subject)});
}

Edge& Lowering::link(Edge::How how, Word target, Span span) {
    // A task's body was checked under these rules itself.
    const bool own_rules = how == Edge::How::fork || how == Edge::How::spawn;
    return conduct_.edges.emplace_back(Edge{how, target, span, own_rules ? std::vector<const Rule*>() : rules_});
}

Word Lowering::unique_key(Word key) {
    const Word twins = key_counts_[key]++;
    return twins == 0 ? key : key_of("twin", std::uint64_t{twins} << 32U | key);
}

void Lowering::task(const ast::Builtin& builtin, Span span) {
    const bool ambient = builtin.keyword == ast::Keyword::spawn;
    const auto given = sort_arguments(ambient ? "spawn" : "fork", builtin.arguments, builtin.keyword_span,
                                      ambient ? 1 : 0, ambient ? 1 : 0);
    const Typed name = ambient && given ? expect(*(*given)[0], kString) : Typed{};
    if (ambient) does(Effect::spawns, builtin.keyword_span, "starts an ambient task");
    if (ambient && name.constant()) world_.tasks_spawned.insert(name.chars);
    if (ambient && !name.constant()) world_.spawns_unknown_tasks = true;
    if (!builtin.body) return;

    const std::string own(world_.out.str(world_.out.actions[action_].name));
    const Word action =
        world_.add_action(ambient ? fmt::format("{} spawn {}", own, name.chars) : own + " fork", scope_, span, "");
    Lowering body(*this, action);
    if (ambient) body.rules_.clear();
    body.rules_.push_back(ambient ? &kSpawnRule : &kForkRule);
    body.block(*builtin.body, out_.block_key);
    body.finish();
    link(ambient ? Edge::How::spawn : Edge::How::fork, action, builtin.keyword_span);
    if (ambient) return op_with(OpKind::spawn, {name, row(action)}, body.captured_);
    op_with(OpKind::fork, {row(action)}, body.captured_);
    flow_.gotos = body.flow_.gotos;
}

void Lowering::with(const ast::Builtin& builtin) {
    const auto given = sort_arguments("with", builtin.arguments, builtin.keyword_span, 0, 0, {"fade", "mask"});
    // Held in slots, since the block may change what they were worked out from.
    const auto held = [&](const ast::Expr* expr, FullType type) {
        Typed value = expr != nullptr ? expect(*expr, type) : Typed{};
        if (value.wrong() || value.constant()) return value;
        Typed slot = out_.new_slot(type);
        out_.move(slot, value);
        return slot;
    };
    Typed time = held(given ? (*given)[0] : nullptr, kInt);
    withs_.emplace_back(std::move(time), held(given ? (*given)[1] : nullptr, kImage));
    does(Effect::draws, builtin.keyword_span, "changes the stage");
    out_.op(OpKind::with_begin, {});
    rules_.push_back(&kWithRule);
    if (builtin.body) block(*builtin.body, key_of("with"));
    rules_.pop_back();
    end_withs(withs_.size() - 1);
    withs_.pop_back();
}

void Lowering::end_withs(std::size_t kept) {
    for (std::size_t at = withs_.size(); at > kept; --at)
        out_.op(OpKind::with_end, {withs_[at - 1].first, withs_[at - 1].second});
}

void Lowering::send(const ast::Builtin& builtin, Span span) {
    const Arguments arguments = builtin.arguments;
    if (!sort_arguments("send", arguments.first(std::min<std::size_t>(arguments.size(), 1)), span, 1, 1)) return;
    const ast::Expr& named = arguments[0].value;
    const auto name = constant_string(named);
    if (!name) return;
    const auto found = world_.messages.find(use_of(world_, *name, named.span).spelling());
    if (found == world_.messages.end()) {
        for (const ast::Argument& argument : arguments.subspan(1)) expression(argument.value);
        Nearest nearest(*name);
        world_.consider(nearest, world_.messages);
        world_.diagnostics
            .warning(Kind{"no-handler"}, named.span, fmt::format("nothing handles the message \"{}\"", *name),
                     fmt::format("add `on \"{}\" {{ … }}`", *name))
            .did_you_mean(nearest.best());
        return;
    }
    MessageSymbol& message = found->second;
    world_.note_use(NameIndex::Role::message, found->first, nullptr, message.handlers[0]->span, named.span);
    if (message.model == nullptr) message.model = &model_handler(world_, message);
    const std::vector<Typed> values = bind(*message.model, arguments.subspan(1), span);
    const Word action = sender(message, *message.model);
    link(Edge::How::call, action, span);
    op_with(OpKind::call, {Typed{}, row(action)}, values, unique_key(source_key(named)));
}

Word Lowering::sender(MessageSymbol& message, const RunSymbol& model) {
    if (message.sender != kNone) return message.sender;
    message.sender =
        world_.add_action(fmt::format("send {}", model.name), world_.top, model.span, std::string(model.name));
    Lowering body(world_, world_.top, message.sender);
    body.conduct_.is_send = true;
    body.out_.line = model.span.line();
    std::vector<Typed> values;
    for (const ParameterSymbol& parameter : model.parameters) {
        body.out_.add_parameter(parameter.name, values.emplace_back(body.out_.new_slot(parameter.type)));
    }
    const std::vector<Typed> no_values;
    for (RunSymbol* handler : message.handlers) {
        const Word action = world_.action(*handler);
        const Word scene = handler->scope->scene;
        body.link(scene == kNone ? Edge::How::call : Edge::How::scene_handler, action, handler->span);
        body.op_with(scene == kNone ? OpKind::call : OpKind::call_in_scene, {row(scene), row(action)},
                     handler->parameters.empty() ? no_values : values);
    }
    body.finish();
    return message.sender;
}

// The runtime gives a callback nothing and a dialog's action only its captures, so defaults need a go-between.
Word Lowering::with_defaults(const Target& target, std::span<const std::string> given, Span span,
                             std::string_view hint) {
    const Word action = world_.action(*target.symbol, *target.scope);
    const auto& parameters = parameters_of(world_, *target.symbol);
    const auto is_given = [&](const ParameterSymbol& one) {
        return std::find(given.begin(), given.end(), one.name) != given.end();
    };
    for (const ParameterSymbol& one : parameters) {
        if (is_given(one) && one.type != kString && one.type != kWrong) {
            world_.error(Kind{"capture-type"}, span,
                         fmt::format("`{}` takes `{}` as {}, but what a player types is a string", target.symbol->name,
                                     one.name, world_.a_type(one.type)),
                         fmt::format("declare `{0}: string`; `int({0})` makes a number of it", one.name));
        } else if (!is_given(one) && !one.fallback && !target.symbol->routine->damaged) {
            world_.error(Kind{"missing-argument"}, span,
                         fmt::format("nothing gives `{}` its `{}`", target.symbol->name, one.name),
                         fmt::format(fmt::runtime(hint), one.name));
        }
    }
    if (std::all_of(parameters.begin(), parameters.end(), is_given)) return action;
    const std::string name = fmt::format("{} with defaults", world_.out.str(world_.out.actions[action].name));
    Lowering body(world_, *target.scope, world_.add_action(name, *target.scope, span, ""));
    body.out_.line = span.line();
    std::vector<Typed> values;
    for (const ParameterSymbol& one : parameters) {
        values.push_back(is_given(one) ? body.out_.new_slot(one.type) : one.fallback.value_or(Typed{}));
        if (is_given(one)) body.out_.add_parameter(one.name, values.back());
    }
    body.link(Edge::How::call, action, span);
    body.op_with(OpKind::call, {Typed{}, row(action)}, values);
    body.finish();
    return body.action_;
}

}  // namespace ssf::checking
