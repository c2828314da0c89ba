#include "compiler/tools/import/renpy/labels.h"

#include <algorithm>

#include "compiler/tools/import/renpy/statements.h"
#include "compiler/tools/import/renpy/values.h"

namespace ssf::import::renpy {
namespace {

std::vector<Label*> all_labels(Story& story) {
    std::vector<Label*> all = {&story.by_name};
    for (Label& label : story.labels) all.push_back(&label);
    return all;
}

void find_returns(Story& story) {
    std::unordered_map<Label*, std::vector<Label*>> sources;
    std::vector<Label*> pending;
    for (Label* label : all_labels(story)) {
        for (Label* target : label->jumps) sources[target].push_back(label);
        if (label->returns) pending.push_back(label);
    }
    while (!pending.empty()) {
        Label* const target = pending.back();
        pending.pop_back();
        for (Label* source : sources[target]) {
            if (!source->returns) pending.push_back(source);
            story.learn(source->returns);
        }
    }
}

bool may_be_named(const Story& story, const Label& label) {
    if (!story.labels_by_name.contains(label.python)) return false;
    return story.quoted.contains(label.python) ||
           std::ranges::any_of(story.stems, [&](const std::string& stem) { return label.python.starts_with(stem); });
}

void write_by_name(Context& context) {
    Story& story = *context.story;
    Output& out = *context.out;
    story.label = &story.by_name;
    out.blank();
    out.comment("Stands for `jump expression` and `call expression`.");
    out.open((story.by_name.is_action ? "action " : "scene ") + story.by_name.name);
    out.open("match " + story.next_label);
    for (Label& label : story.labels) {
        if (!may_be_named(story, label)) continue;
        out.open(literal(label.python));
        if (!write_jump(context, label)) write_return(context);
        out.close();
    }
    out.line("else { ending \"no such label\" }");
    out.close();
    out.close();
    story.label = nullptr;
}

// Puts the name where the label `by_name` looks for it, unless it is a literal.
Label* label_named_by(Context& context, const Expr& name) {
    Story& story = *context.story;
    if (const auto text = name.string()) return find_label(story, *text);
    const auto value = context.value(name, type_of(Type::Kind::string));
    if (!value) return nullptr;
    Variable& next = global(context, "next label");
    widen(story, next, value->type);
    story.next_label = next.name;
    context.out->line(next.name + " = " + value->code);
    return &story.by_name;
}

bool spill(Context& context, Label& target, const Expr& call) {
    std::string code;
    for (std::size_t at = 0; at < target.parameters.size(); ++at) {
        const Variable& parameter = target.parameters[at];
        const Expr* given = call.argument(at, parameter.python);
        if (given == nullptr && parameter.first) given = &*parameter.first;
        // A parameter of the caller's would hide the global.
        Label* const from = context.story->label;
        if (from != nullptr && std::ranges::count(from->parameters, parameter.python, &Variable::python) > 0)
            context.story->learn(from->spilled);
        Variable& variable = global(context, parameter.python);
        context.story->learn(variable.assigned);
        const auto value = given != nullptr ? convert_for(context, *given, variable) : std::nullopt;
        if (!value) return false;
        code += (code.empty() ? "" : "; ") + variable.name + " = " + value->code;
        if (variable.line != nullptr && !context.story->rehearsing && context.out->source != nullptr) {
            context.lose(*context.out->source, Loss::Weight::story,
                         '`' + parameter.python + "` keeps its value after this call");
        }
    }
    if (!code.empty()) context.out->line(code);
    return true;
}

// The statement that runs it as an action, once any parameters that are globals have been set.
std::optional<std::string> pass_arguments(Context& context, Label& target, const Expr* arguments) {
    const Expr none{Expr::Kind::call, "", {{}}};
    const Expr& call = arguments != nullptr ? *arguments : none;
    if (target.spilled) return spill(context, target, call) ? std::optional(target.name) : std::nullopt;
    const auto values = match_arguments(context, call, target.parameters);
    if (!values) return {};
    std::string code = target.name;
    for (const Value& value : *values) code += ' ' + value.argument();
    return code;
}

}  // namespace

void find_actions(Context& context) {
    Story& story = *context.story;
    find_returns(story);
    std::vector<Label*> pending = all_labels(story);
    std::erase_if(pending, [](const Label* label) { return !label->called; });
    std::unordered_set<Label*> seen;
    while (!pending.empty()) {
        Label* const label = pending.back();
        pending.pop_back();
        if (!label->returns || !seen.insert(label).second) continue;
        story.learn(label->is_action);
        pending.insert(pending.end(), label->jumps.begin(), label->jumps.end());
    }
    const auto is_shared = [&](const Variable& parameter) {
        const auto found = story.variables.find(parameter.python);
        return found != story.variables.end() && found->second.line == nullptr;
    };
    for (Label& label : story.labels) {
        if (label.parameters.empty()) continue;
        if (!label.is_action || std::ranges::any_of(label.parameters, is_shared)) story.learn(label.spilled);
    }
}

void name_labels(Context& context) {
    Story& story = *context.story;
    for (Label* label : all_labels(story)) {
        if (label->is_action) label->name = context.fresh_name(label->python);
    }
    for (const std::string& name : story.runnable) story.scene_names.reserve(name);
    for (Label* label : all_labels(story)) {
        if (label->is_action) continue;
        label->name = story.scene_names.fresh(label->python);
        story.names.reserve(label->name);
    }
}

Label* find_label(Story& story, std::string_view name) {
    const std::string scope = name.starts_with('.') && story.label != nullptr ? story.label->scope : "";
    const auto found = story.labels_by_name.find(scope + std::string(name));
    return found == story.labels_by_name.end() ? nullptr : found->second;
}

void write_label(Context& context, Label& label) {
    Story& story = *context.story;
    Output& out = *context.out;
    out.blank();
    const bool has_head = label.rest.data() != label.line;
    if (has_head) out.comments(*label.line);
    out.source = label.line;
    const bool takes = !label.parameters.empty() && !label.spilled;
    out.open((label.is_action ? "action " : "scene ") + label.name +
             (takes ? spell_parameters(context, label.parameters) : ""));
    story.label = &label;
    if (label.python == "start" && story.usually_nvl) out.line("text_mode \"nvl\"");
    if (!write_run(context, label)) {
        out.source = label.line;
        if (label.next == nullptr || !write_jump(context, *label.next)) write_return(context);
    }
    // An action returns at its end anyway.
    if (const std::string_view last = "\n    return\n"; out.text.ends_with(last)) {
        out.text.resize(out.text.size() - last.size() + 1);
        out.sources.pop_back();
    }
    story.label = nullptr;
    out.close();
}

std::string entrance(Context& context, Label& label) {
    if (!label.is_action) return label.name;
    if (label.entrance.empty() && !context.story->rehearsing)
        label.entrance = context.fresh_name(label.name + "_scene");
    return label.entrance;
}

void write_passages(Context& context) {
    Story& story = *context.story;
    Output& out = *context.out;
    out.source = nullptr;
    if (!story.next_label.empty()) write_by_name(context);
    for (Label* label : all_labels(story)) {
        if (label->entrance.empty()) continue;
        out.blank();
        out.open("scene " + label->entrance);
        if (const auto run = pass_arguments(context, *label, nullptr)) out.line(*run);
        out.line("ending " + literal(label->python));
        out.close();
    }
}

bool write_jump(Context& context, Label& target) {
    Story& story = *context.story;
    Label* const from = story.label;
    if (from != nullptr && from->jumps.insert(&target).second) story.changed = true;
    const auto run = pass_arguments(context, target, nullptr);
    if (!run) return false;
    if (!target.is_action || from == nullptr) {
        context.out->line("jump " + entrance(context, target));
    } else {
        context.out->line(*run);
        context.out->line(from->is_action ? "return" : "ending " + literal(target.python));
    }
    return true;
}

bool write_call(Context& context, Label& target, const Expr* arguments) {
    context.story->learn(target.called);
    const auto run = pass_arguments(context, target, arguments);
    if (run) context.out->line(target.is_action ? *run : "jump " + target.name);
    return run.has_value();
}

bool write_jump(Context& context, const Expr& name) {
    Label* target = label_named_by(context, name);
    return target != nullptr && write_jump(context, *target);
}

bool write_call(Context& context, const Expr& name) {
    Label* target = label_named_by(context, name);
    return target != nullptr && write_call(context, *target, nullptr);
}

void write_return(Context& context) {
    Label& label = *context.story->label;
    context.story->learn(label.returns);
    context.out->line(label.is_action ? "return"
                                      : "ending " + literal(label.scope.empty() ? label.python : label.scope));
}

void Context::note_jump(std::string_view label) { story->quoted.emplace(label); }

void Context::note_call(std::string_view label) {
    if (Label* target = find_label(*story, label)) target->called = true;
}

bool Context::jump(std::string_view label) {
    Label* target = find_label(*story, label);
    return target != nullptr && write_jump(*this, *target);
}

bool Context::call(std::string_view label, const Expr* arguments) {
    Label* target = find_label(*story, label);
    return target != nullptr && write_call(*this, *target, arguments);
}

}  // namespace ssf::import::renpy
