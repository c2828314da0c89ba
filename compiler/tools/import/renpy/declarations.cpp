#include "compiler/tools/import/renpy/declarations.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "compiler/tools/import/renpy/code.h"
#include "compiler/tools/import/renpy/dialogue.h"
#include "compiler/tools/import/renpy/functions.h"
#include "compiler/tools/import/renpy/unfold.h"
#include "compiler/tools/import/renpy/values.h"

namespace ssf::import::renpy {
namespace {

using Kind = Type::Kind;

// A line that runs at init time.
struct Early {
    const Line& line;
    std::span<const Line> clauses;  // With any `elif` and `else` after it.
    std::string_view python{};      // Its source, if it is Python, `define` or `default`.
    bool is_default = false;
    double priority = 0;
};

double read_priority(Cursor& in) {
    const double sign = in.symbol("-") ? -1 : 1;
    if (in.peek_word().find_first_not_of("0123456789") != std::string_view::npos) return 0;
    return sign * std::strtod(std::string(in.word()).c_str(), nullptr);
}

std::string_view python_in(const Line& line, bool& is_default) {
    Cursor in(line);
    if (in.keyword("init")) read_priority(in);
    is_default = in.keyword("default");
    if (!is_default && !in.keyword("define")) return in.symbol("$") ? in.rest() : "";
    read_priority(in);
    return in.rest();
}

enum class Where : std::uint8_t { story, init, python };

// Calls `visit` for each line that runs at init time, and `enter` for each that holds such lines.
template <class Visit, class Enter>
void each_early(std::span<const Line> lines, Where where, double offset, const Visit& visit, const Enter& enter) {
    for (std::size_t at = 0; at < lines.size(); ++at) {
        const Line& line = lines[at];
        Cursor in(line);
        if (where == Where::story && !is_declaration(line)) {
            if (!opens_python(line)) each_early(line.block, where, offset, visit, enter);
            continue;
        }
        const bool init = where != Where::python && in.keyword("init");
        const double priority = offset + (init || in.keyword("define") ? read_priority(in) : 0);
        if (where != Where::python && line.colon && (opens_python(line) || (init && in.at_end()))) {
            enter(line);
            each_early(line.block, opens_python(line) ? Where::python : Where::init, priority, visit, enter);
        } else if (init && in.keyword("offset") && in.symbol("=")) {
            offset = read_priority(in);
        } else {
            std::size_t count = 1;
            while (at + count < lines.size() && lines[at + count].colon && lines[at + count].text.starts_with("el"))
                ++count;
            Early early{line, lines.subspan(at, count)};
            early.python = where == Where::python ? line.text : python_in(line, early.is_default);
            early.priority = priority;
            visit(early);
            at += count - 1;
        }
    }
}

struct Definition {
    std::string name;
    Expr value;
};

std::optional<Definition> read_definition(const Early& early) {
    auto assignment = early.line.colon ? std::nullopt : read_assignment(early.python);
    if (!assignment || !assignment->sign.empty() || assignment->targets.size() != 1) return {};
    std::string name = global_name(assignment->targets[0]);
    if (name.starts_with("character.")) name.erase(0, name.find('.') + 1);
    if (name.empty()) return {};
    return Definition{name, std::move(assignment->value)};
}

// After `define` or `default`, `a.b` is a variable of the store `a`. In Python it is a field.
bool is_variable_name(const std::string& name, const Line& line) {
    const std::string_view word = Cursor(line).word();
    return !is_engine_name(name) && (name.find('.') == std::string::npos || name.starts_with("persistent.") ||
                                     word == "define" || word == "default");
}

// Whether it speaks to the engine, and not of the story's variables.
bool sets_engine_up(std::string_view python) {
    Cursor in(python);
    while (in.keyword("if") || in.keyword("not")) {
    }
    return in.symbol("@") || is_engine_name(in.dotted_name());
}

bool does_nothing(std::string_view python) {
    Cursor in(python);
    return in.keyword("import") || in.keyword("from") || in.keyword("pass") || (in.string() && in.at_end());
}

void survey(Context& context, const Early& early) {
    Story& story = *context.story;
    const std::string_view word = Cursor(early.python).word();
    if (early.python.empty() || does_nothing(early.python)) return;
    if (word == "def") return survey_function(context, early.line);
    if (word == "class") return survey_class(context, early.line);
    if (auto definition = read_definition(early)) {
        const std::string& name = definition->name;
        if (!early.is_default || name.starts_with("preferences.")) story.defines[name] = definition->value;
        if (survey_character(context, name, definition->value, early.line)) return;
        if (is_variable_name(name, early.line) && !story.variables.contains(name) &&
            !story.character_lines.contains(name)) {
            story.characters.erase(name);
            Variable& variable = global(context, name);
            variable.line = &early.line;
            story.declarations[&early.line] = &variable;
            variable.first = std::move(definition->value);
            variable.is_default = early.is_default;
        }
    }
    if (!sets_engine_up(early.python)) story.startup.push_back(early.clauses);
}

// Older games make their characters with `$` inside a label.
void survey_late_characters(Context& context, std::span<const Line> lines) {
    for (const Line& line : lines) {
        if (is_declaration(line)) continue;
        survey_late_characters(context, line.block);
        if (!line.text.starts_with('$') || line.text.find("Character") == std::string::npos) continue;
        const auto definition = read_definition({line, {}, std::string_view(line.text).substr(1)});
        if (!definition || context.story->variables.contains(definition->name)) continue;
        if (survey_character(context, definition->name, definition->value, line)) {
            context.story->late_characters.emplace(&line, std::pair(definition->name, definition->value));
        }
    }
}

void declare(Context& context, const Variable& variable, const std::string& value) {
    const bool evident = !is_collection(variable.type) && variable.type.kind != Kind::real;
    context.out->line(fmt::format("{} {}{} = {}",
                                  variable.persistent ? "persistent var"
                                  : variable.constant ? "const"
                                                      : "var",
                                  variable.name, evident ? "" : ": " + variable.type.spelling(), value));
}

void declare_empty(Context& context, const Variable& variable) {
    declare(context, variable, none_for(context, variable));
}

void write_variable(Context& context, Variable& variable) {
    Story& story = *context.story;
    story.blame = {};
    const auto value = variable.first && !context.refused(*variable.line)
                           ? convert_for(context, *variable.first, variable)
                           : std::nullopt;
    const bool known = value && value->constant;
    const bool constant = known && !variable.is_default && !variable.persistent && !variable.assigned;
    if (story.rehearsing) {
        story.changed = story.changed || constant != variable.constant;
        variable.constant = constant;
        variable.late = !known;
    } else if (variable.type.kind == Kind::unknown || context.refused(*variable.line)) {
        context.stub(*variable.line, Loss::Weight::story, "the value of `" + variable.python + '`');
    } else if (known) {
        declare(context, variable, value->code);
    } else {
        declare_empty(context, variable);
    }
}

Variable* declared_by(const Story& story, const Line& line) {
    const auto found = story.declarations.find(&line);
    return found != story.declarations.end() ? found->second : nullptr;
}

bool write_python_definition(Context& context, const Early& early) {
    Story& story = *context.story;
    Cursor in(early.python);
    const std::string_view word = in.word();
    if (word != "def" && word != "class") return false;
    const std::string_view name = in.word();
    if (const auto function = story.functions.find(name);
        function != story.functions.end() && function->second.line == &early.line) {
        write_function(context, function->second);
    } else if (const auto type = story.classes.find(name);
               type != story.classes.end() && type->second.line == &early.line) {
        write_class(context, type->second);
    } else if (!story.rehearsing) {
        context.stub(early.line, Loss::Weight::story, '`' + std::string(name) + "`, which is defined twice");
    }
    return true;
}

// Gives whether the Look took it.
bool offer_to_look(Context& context, const Early& early) {
    Output& out = *context.out;
    Output written;
    written.source = &early.line;
    context.out = &written;
    const bool taken = !context.refused(early.line) && context.look->declaration(early.line);
    context.out = &out;
    // A setting's comments explain Ren'Py, and the setting is no longer here.
    if (!taken || !written.text.empty() || !sets_engine_up(early.python)) out.comments(early.line);
    out.append(written);
    return taken;
}

void write_early(Context& context, const Early& early) {
    Story& story = *context.story;
    const Line& line = early.line;
    if (early.python.empty() && Cursor(line).keyword("translate")) return;
    context.out->source = &line;
    Variable* variable = declared_by(story, line);
    if (!story.rehearsing && offer_to_look(context, early)) {
        story.taken.insert(&line);
        if (variable == nullptr || variable->type.kind == Kind::unknown) return;
    }
    if (variable != nullptr) return write_variable(context, *variable);
    if (write_python_definition(context, early) || story.rehearsing) return;
    const auto definition = read_definition(early);
    if (const auto who = definition ? story.character_lines.find(definition->name) : story.character_lines.end();
        definition && who != story.character_lines.end() && who->second == &line) {
        return write_character(context, definition->name, definition->value, line);
    }
    if (!early.python.empty() && !sets_engine_up(early.python)) return;
    const std::string what = early.python.empty() ? "the statement `" + std::string(Cursor(line).word()) + '`'
                             : definition         ? "Ren'Py's setting `" + definition->name + '`'
                                                  : "a setting of Ren'Py's";
    for (const Line& clause : early.clauses) context.stub(clause, Loss::Weight::looks, what);
}

void write_startup(Context& context, std::span<const Line> clauses, bool defaults) {
    Story& story = *context.story;
    const Line& line = clauses[0];
    Early early{line, clauses};
    early.python = python_in(line, early.is_default);
    if (early.is_default != defaults || story.taken.contains(&line)) return;
    if (early.python.empty()) early.python = line.text;
    if (line.colon) {
        write_python(context, clauses);
        return;
    }
    const Variable* variable = declared_by(story, line);
    if (variable != nullptr && (!variable->late || context.refused(line))) return;
    if (variable != nullptr && variable->type.kind == Kind::unknown && !story.rehearsing) return;
    context.out->source = &line;
    story.blame = {};
    // What was saved must not be overwritten at every start.
    const bool once = variable != nullptr && variable->persistent && early.is_default;
    if (once) context.out->open("if " + variable->name + " == " + none_for(context, *variable));
    const auto run = [&] {
        if (variable == nullptr || !variable->first) return context.python(early.python);
        return context.assign(parse_python(variable->python).value_or(Expr{}), *variable->first);
    };
    if (context.refused(line) || !run()) give_up(context, line, "this Python, which runs at init time");
    if (once) context.out->close();
}

}  // namespace

bool is_declaration(const Line& line) {
    Cursor in(line);
    const std::string_view word = in.word();
    if (word == "python") return in.keyword("early");
    for (const std::string_view early : {"define", "default", "init", "image", "layeredimage", "transform", "screen",
                                         "style", "translate", "testcase", "testsuite", "rpy"}) {
        if (word == early) return !in.string();
    }
    return false;
}

void survey_declarations(Context& context) {
    Story& story = *context.story;
    add_builtin_characters(story);
    std::multimap<double, Early> in_order;
    for (const Script& script : context.scripts) {
        each_early(
            script.lines, Where::story, 0, [&](const Early& early) { in_order.emplace(early.priority, early); },
            [](const Line&) {});
    }
    for (const auto& [priority, early] : in_order) survey(context, early);
    for (const Script& script : context.scripts) survey_late_characters(context, script.lines);
    const auto nvl = std::ranges::count_if(story.character_lines,
                                           [&](const auto& who) { return story.characters.at(who.first).nvl; });
    story.nvl = story.usually_nvl = static_cast<std::size_t>(nvl) * 2 > story.character_lines.size();
}

void write_declarations(Context& context, const Line& line) {
    each_early(
        {&line, 1}, Where::story, 0, [&](const Early& early) { write_early(context, early); },
        [&](const Line& block) { context.out->comments(block); });
}

void write_globals(Context& context) {
    Story& story = *context.story;
    Output& out = *context.out;
    out.blank();
    for (const auto& [name, line] : story.character_lines) {
        const auto late = story.late_characters.find(line);
        out.source = line;
        if (late != story.late_characters.end() && !story.rehearsing)
            write_character(context, name, late->second.second, *line);
    }
    out.source = nullptr;
    for (const auto& [name, variable] : story.variables) {
        if (variable.line == nullptr && variable.type.kind != Kind::unknown) declare_empty(context, variable);
    }
    Output body;
    context.out = &body;
    story.starting = true;
    for (const bool defaults : {false, true}) {
        for (const auto clauses : story.startup) write_startup(context, clauses, defaults);
    }
    story.starting = false;
    context.out = &out;
    if (body.text.empty()) return;
    out.blank();
    out.open("action init");
    out.append(body);
    out.close();
}

}  // namespace ssf::import::renpy
