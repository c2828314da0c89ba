#include "compiler/tools/import/renpy/functions.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/tools/import/renpy/code.h"
#include "compiler/tools/import/renpy/values.h"

namespace ssf::import::renpy {
namespace {

using Kind = Type::Kind;
using Form = Expr::Kind;

// `a: int = 1, b)`  =>  `a= 1, b)`
std::string without_hints(std::string_view source) {
    std::string plain;
    std::vector<std::size_t> ends = find_outside(source, ',');
    ends.push_back(source.empty() ? 0 : source.size() - 1);
    std::size_t start = 0;
    for (const std::size_t end : ends) {
        const std::string_view parameter = source.substr(start, end - std::min(start, end));
        const std::size_t equals = std::min(parameter.find('='), parameter.size());
        plain.append(parameter.substr(0, std::min(parameter.find(':'), equals))).append(parameter.substr(equals));
        plain += source.substr(end, 1);
        start = std::min(end + 1, source.size());
    }
    return plain;
}

void find_globals(const Line& line, Function& function) {
    for (const Line& inner : line.block) {
        Cursor in(inner);
        if (in.keyword("global")) {
            do function.globals.emplace(in.word());
            while (in.symbol(","));
        }
        find_globals(inner, function);
    }
}

Function read_function(Context& context, const Line& line, Class* owner) {
    Cursor in(line);
    in.keyword("def");
    Function function;
    function.line = &line;
    function.owner = owner;
    function.python = in.word();
    const std::string own = function.constructs() ? "new" : function.python;
    function.name = context.fresh_name(owner != nullptr ? owner->python + '_' + own : own);
    std::string source(in.parenthesised().value_or(""));
    if (const std::size_t at = source.rfind(", **"); at != std::string::npos) {
        function.spread = source.substr(at, source.size() - at - 1);
        source.erase(at, function.spread.size());
    }
    auto parameters = read_parameters(*context.story, source);
    if (parameters) function.parameters = std::move(*parameters);
    if (!parameters || (owner != nullptr && function.parameters.empty())) {
        function.flaw = "the parameters of `" + function.python + '`';
    } else if (context.refused(line)) {
        function.flaw = "the function `" + function.python + "`, which SSF does not allow";
    } else if (owner != nullptr) {
        function.parameters[0].type = {Kind::record, {}, owner->name};
    }
    function.changes_self = function.constructs();
    find_globals(line, function);
    return function;
}

// For `self.field = value`, where the value is a parameter or a literal.
std::optional<Assignment> read_store(const Line& line, const Function& constructor) {
    auto store = read_assignment(line.text);
    if (!store || !store->sign.empty() || store->targets.size() != 1) return {};
    const Expr& target = store->targets[0];
    if (target.dotted() != constructor.parameters[0].python + '.' + target.text || !store->value.items.empty())
        return {};
    const bool given = std::ranges::count(constructor.parameters, store->value.text, &Variable::python) > 0;
    return store->value.kind != Form::name || given ? store : std::nullopt;
}

Variable& add_field(Class& type, const std::string& name, const Expr& first) {
    Variable& field = type.fields.emplace_back();
    field.python = name;
    field.name = Names().fresh(name);
    field.first = first;
    return field;
}

// A plain class's fields keep what `__init__` stores in them as their `first`.
void find_plain_fields(Class& type) {
    const auto constructor = type.methods.find("__init__");
    type.plain = constructor == type.methods.end();
    if (type.plain || !constructor->second.flaw.empty()) return;
    std::vector<Assignment> stores;
    for (const Line& line : constructor->second.line->block) {
        auto store = read_store(line, constructor->second);
        if (!store) return;
        stores.push_back(std::move(*store));
    }
    type.plain = true;
    for (const Assignment& store : stores) add_field(type, store.targets[0].text, store.value);
}

bool is_argument(const Variable& field) { return field.first && field.first->kind == Form::name; }

std::optional<Invocation> record_literal(Context& context, const Expr& call, Class& type) {
    const auto constructor = type.methods.find("__init__");
    Value value = made("", {Kind::record, {}, type.name}, Binding::atom, {});
    if (constructor == type.methods.end() && call.items.size() > 1) return {};
    for (Variable& field : type.fields) {
        if (!is_argument(field) || constructor == type.methods.end()) continue;
        const auto parameters = std::span(constructor->second.parameters).subspan(1);
        const auto parameter = std::ranges::find(parameters, field.first->text, &Variable::python);
        if (parameter == parameters.end()) return {};
        const Expr* given = call.argument(static_cast<std::size_t>(parameter - parameters.begin()), parameter->python);
        if (given == nullptr && parameter->first) given = &*parameter->first;
        const auto part = given != nullptr ? convert_for(context, *given, field) : std::nullopt;
        if (!part) return {};
        value = made(fmt::format("{}{}{}={}", value.code, value.code.empty() ? "" : ", ", field.name, part->code),
                     value.type, Binding::atom, {&value, &*part});
    }
    value.code = type.name + '(' + value.code + ')';
    return Invocation{nullptr, value, "", nullptr};
}

std::string spell_default(Context& context, Variable& variable) {
    const auto value = variable.first ? convert_for(context, *variable.first, variable) : std::nullopt;
    return value && value->constant ? value->code : std::string();
}

void write_body(Context& context, Function& function) {
    Story& story = *context.story;
    Output& out = *context.out;
    story.function_depth = out.depth;
    if (function.constructs()) out.line("let " + function.parameters[0].name + " = " + function.owner->name + "()");
    for (auto& [name, local] : function.locals) {
        local.declared = local.hoisted && local.type.kind != Kind::unknown;
        if (local.declared)
            out.line(fmt::format("let {}: {} = {}", local.name, local.type.spelling(), zero(local.type)));
    }
    if (write_python(context, function.line->block)) return;
    out.source = function.line;
    if (function.changes_self) {
        out.line("return " + function.parameters[0].name);
    } else if (function.has_result()) {
        out.line("return " + zero(function.result.type));
    }
}

}  // namespace

std::optional<std::vector<Variable>> read_parameters(Story& story, std::string_view source) {
    const auto call = parse_python("f(" + without_hints(source.substr(std::min<std::size_t>(1, source.size()))));
    if (!call || call->kind != Form::call) return {};
    std::vector<Variable> parameters;
    for (const Expr& item : std::span(call->items).subspan(1)) {
        if ((item.kind != Form::name && item.kind != Form::keyword) || item.text.starts_with('*')) return {};
        Variable& parameter = parameters.emplace_back();
        parameter.python = item.text;
        parameter.name = story.names.of(item.text);
        parameter.declared = true;
        if (item.kind == Form::keyword) parameter.first = item.items[0];
    }
    return parameters;
}

void survey_function(Context& context, const Line& line) {
    Function function = read_function(context, line, nullptr);
    const std::string name = function.python;
    context.story->functions[name] = std::move(function);
}

void survey_class(Context& context, const Line& line) {
    Cursor in(line);
    in.keyword("class");
    const std::string name(in.word());
    if (context.story->classes.contains(name)) return;
    Class& type = context.story->classes[name];
    type.line = &line;
    type.python = name;
    type.name = context.story->names.fresh(name);
    context.story->records[type.name] = &type;
    const std::string_view base = in.rest();
    if (!base.empty() && base != "()" && base != "(object)" && base != "(store.object)") {
        type.flaw = "the class `" + name + "`, which inherits";
    }
    if (context.refused(line)) type.flaw = "the class `" + name + "`, which SSF does not allow";
    bool decorated = false;
    for (const Line& member : line.block) {
        const auto store = member.colon ? std::nullopt : read_assignment(member.text);
        if (Cursor(member).keyword("def")) {
            Function method = read_function(context, member, &type);
            if (decorated) method.flaw = "the method `" + method.python + "`, which has a decorator";
            const std::string key = method.python;
            type.methods[key] = std::move(method);
        } else if (store && store->targets[0].kind == Form::name && store->value.kind != Form::name) {
            add_field(type, store->targets[0].text, store->value);
        } else if (!member.text.starts_with('@') && member.text != "pass" && !Cursor(member).string()) {
            type.flaw = "the class `" + name + "`, which holds more than fields and methods";
        }
        decorated = member.text.starts_with('@');
    }
    find_plain_fields(type);
}

std::optional<std::vector<Value>> match_arguments(Context& context, const Expr& call, std::span<Variable> parameters) {
    std::vector<Value> arguments;
    std::size_t matched = 0;
    bool by_name = false;
    bool whole = true;
    for (std::size_t at = 0; at < parameters.size(); ++at) {
        Variable& parameter = parameters[at];
        const Expr* given = call.argument(at, parameter.python);
        matched += given != nullptr ? 1 : 0;
        if (given == nullptr && !spell_default(context, parameter).empty()) {
            by_name = true;
            continue;
        }
        if (given == nullptr && parameter.first) given = &*parameter.first;
        auto value = given != nullptr ? convert_for(context, *given, parameter) : std::nullopt;
        whole = whole && value;
        if (!value) continue;
        if (by_name) value = made(parameter.name + '=' + value->argument(), value->type, Binding::atom, {&*value});
        arguments.push_back(std::move(*value));
    }
    if (!whole || matched + 1 < call.items.size()) return {};
    return arguments;
}

std::string spell_parameters(Context& context, std::span<Variable> parameters) {
    std::string text;
    for (Variable& parameter : parameters) {
        const std::string fallback = spell_default(context, parameter);
        text += fmt::format("{}{}: {}{}{}", text.empty() ? "" : ", ", parameter.name, parameter.type.spelling(),
                            fallback.empty() ? "" : " = ", fallback);
    }
    return '(' + text + ')';
}

std::optional<Invocation> invoke(Context& context, const Expr& call) {
    Story& story = *context.story;
    if (call.kind != Form::call) return {};
    const auto blame = [&](const Line* line, const std::string& flaw) {
        story.blame = {line, flaw};
        return std::nullopt;
    };
    const Expr& called = call.items[0];
    const std::string name = global_name(called);
    Invocation invocation;
    std::optional<Value> self;
    if (const auto function = story.functions.find(name); function != story.functions.end()) {
        invocation.function = &function->second;
    } else if (const auto type = story.classes.find(name); type != story.classes.end()) {
        if (!type->second.flaw.empty()) return blame(type->second.line, type->second.flaw);
        story.learn(type->second.used);
        if (type->second.plain) return record_literal(context, call, type->second);
        invocation.function = &type->second.methods.at("__init__");
    } else {
        const auto owner = called.kind == Form::attribute ? find_target(context, called.items[0]) : std::nullopt;
        if (!owner || owner->type->kind != Kind::record) return {};
        auto& methods = story.records.at(owner->type->record)->methods;
        if (!methods.contains(called.text) || called.text == "__init__") return {};
        invocation.function = &methods.at(called.text);
        invocation.self = called.items.data();
        self = Value{owner->code, *owner->type};
    }
    Function& function = *invocation.function;
    if (!function.flaw.empty()) return blame(function.line, function.flaw);
    auto arguments =
        match_arguments(context, call, std::span(function.parameters).subspan(function.owner != nullptr ? 1 : 0));
    if (!arguments) return {};
    story.learn(function.used);
    if (self) arguments->insert(arguments->begin(), *self);
    invocation.statement = function.name;
    Value all = made("", {}, Binding::atom, {});
    for (const Value& argument : *arguments) {
        all = made(all.code + (all.code.empty() ? "" : ", ") + argument.code, {}, Binding::atom, {&all, &argument});
        invocation.statement += ' ' + argument.argument();
    }
    const Type result = function.changes_self   ? function.parameters[0].type
                        : function.has_result() ? function.result.type
                                                : Type{};
    invocation.value = applied(function.name, result, {&all});
    if (!story.rehearsing)
        story.uses.push_back({&function, story.function, context.out != nullptr ? context.out->source : nullptr});
    return invocation;
}

void write_function(Context& context, Function& function) {
    Story& story = *context.story;
    Output& out = *context.out;
    out.source = function.line;
    if (function.flaw.empty() && function.changes_self && function.has_result()) {
        function.flaw = "the method `" + function.python + "`, which both changes its object and gives a result";
        story.changed = true;
    }
    if (!function.flaw.empty() || !function.used) {
        if (story.rehearsing) return;
        const bool flawed = !function.flaw.empty();
        context.stub(*function.line, flawed ? Loss::Weight::story : Loss::Weight::looks,
                     flawed ? function.flaw : "the function `" + function.python + "`, which nothing converted calls");
        return;
    }
    const std::string parameters =
        spell_parameters(context, std::span(function.parameters).subspan(function.constructs() ? 1 : 0));
    const bool gives = function.changes_self || function.has_result();
    const Type& result = function.changes_self ? function.parameters[0].type : function.result.type;
    out.open(fmt::format("{} {}{}{}", function.acts || !gives ? "action" : "func", function.name,
                         gives || parameters != "()" ? parameters : "", gives ? " -> " + result.spelling() : ""));
    story.function = &function;
    write_body(context, function);
    story.function = nullptr;
    out.close();
}

void write_class(Context& context, Class& type) {
    Output& out = *context.out;
    if (!type.flaw.empty() || !type.used) {
        if (context.story->rehearsing) return;
        context.stub(*type.line, type.flaw.empty() ? Loss::Weight::looks : Loss::Weight::story,
                     type.flaw.empty() ? "the class `" + type.python + "`, which nothing converted makes" : type.flaw);
        return;
    }
    std::string fields;
    for (Variable& field : type.fields) {
        const std::string fallback = is_argument(field) ? "" : spell_default(context, field);
        if (fallback.empty() && field.first && !is_argument(field) && !context.story->rehearsing) {
            context.lose(*type.line, Loss::Weight::story, "the first value of the field `" + field.python + '`');
        }
        if (field.type.kind == Kind::unknown) continue;
        fields += fmt::format("{}{}: {}", fields.empty() ? "" : ", ", field.name, field.type.spelling());
        fields += " = " + (fallback.empty() ? none_for(context, field) : fallback);
    }
    out.source = type.line;
    out.line("record " + type.name + '(' + fields + ')');
    for (const Line& member : type.line->block) {
        Cursor in(member);
        const auto method = in.keyword("def") ? type.methods.find(std::string(in.word())) : type.methods.end();
        if (method == type.methods.end() || method->second.line != &member) continue;
        if (type.plain && method->second.constructs()) continue;
        out.blank();
        out.comments(member);
        write_function(context, method->second);
    }
}

}  // namespace ssf::import::renpy
