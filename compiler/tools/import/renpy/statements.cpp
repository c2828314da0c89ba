#include "compiler/tools/import/renpy/statements.h"

#include <algorithm>

#include "compiler/tools/import/renpy/code.h"
#include "compiler/tools/import/renpy/declarations.h"
#include "compiler/tools/import/renpy/dialogue.h"
#include "compiler/tools/import/renpy/labels.h"
#include "compiler/tools/import/renpy/look.h"
#include "compiler/tools/import/renpy/values.h"

namespace ssf::import::renpy {
namespace {

// Only the values in it can teach anything.
void rehearse_speech(Context& context, const Line& line) {
    const auto speech = line.text.find('[') != std::string::npos ? read_speech(line) : std::nullopt;
    if (!speech) return;
    for (const std::string& paragraph : speech->paragraphs) context.text(paragraph, line);
}

struct Option {
    std::string caption;
    std::string_view condition;
    bool has_arguments = false;
};

Option read_option(const Line& line) {
    Cursor in(line);
    Option option;
    const auto caption = in.string();
    option.has_arguments = in.parenthesised().has_value();
    if (in.keyword("if")) option.condition = in.rest();
    if (!caption || !in.at_end()) {
        throw BadInput(std::string(line.file), line.number, "a menu's option is a string, and then any `if`");
    }
    option.caption = *caption;
    return option;
}

// With `set asked`, an option is offered until its caption is in `asked`.
bool write_option(Context& context, const Line& line, std::string_view set) {
    Output& out = *context.out;
    const Option option = read_option(line);
    const bool rehearsing = context.story->rehearsing;
    begin_statement(context, line);
    if (option.has_arguments && !rehearsing) context.lose(line, Loss::Weight::looks, "an option's arguments");
    std::string head = context.refused(line) ? literal(option.caption) : context.text(option.caption, line);
    std::string test = option.condition.empty() ? "" : write_test(context, line, option.condition, "on");
    const Expr picked = parse_python(set).value_or(Expr{});
    const Expr caption{Expr::Kind::string, option.caption, {}};
    const auto unpicked =
        set.empty() ? std::nullopt : context.condition({Expr::Kind::binary, "not in", {caption, picked}});
    if (unpicked) test = test.empty() ? unpicked->code : '(' + test + ") and " + unpicked->code;
    out.open(test.empty() || test == "on" ? head : head + " if " + test);
    const Expr add{Expr::Kind::call, "", {{Expr::Kind::attribute, "add", {picked}}, caption}};
    if (!set.empty() && !write_expression(context, add) && !rehearsing)
        context.lose(line, Loss::Weight::story, "the menu's `set`");
    const bool ends = write_statements(context, line.block);
    out.close();
    return ends;
}

bool write_menu(Context& context, const Line& menu) {
    Output& out = *context.out;
    const bool rehearsing = context.story->rehearsing;
    if (std::ranges::none_of(menu.block, &Line::colon)) {
        throw BadInput(std::string(menu.file), menu.number, "this menu has no options");
    }
    if (menu.text.ends_with(')') && !rehearsing) context.lose(menu, Loss::Weight::looks, "a menu's arguments");
    std::string_view set;
    std::vector<const Line*> prompts;
    for (const Line& line : menu.block) {
        if (Cursor in(line); in.keyword("set")) {
            set = in.rest();
        } else if (!line.colon && rehearsing) {
            rehearse_speech(context, line);
        } else if (!line.colon) {
            prompts.push_back(&line);
        }
    }
    std::string prompt;
    for (const Line* line : prompts) {
        begin_statement(context, *line);
        const auto speech = read_speech(*line);
        if (speech) prompt = write_speech(context, *speech, line == prompts.back());
        if (!speech) context.stub(*line, Loss::Weight::looks, "this part of a menu");
    }
    restore_text_mode(context);
    out.open(prompt.empty() ? "choice" : "choice " + prompt);
    bool ends = true;
    bool always_offered = false;
    for (const Line& line : menu.block) {
        if (!line.colon) continue;
        ends = write_option(context, line, set) && ends;
        always_offered = always_offered || (set.empty() && read_option(line).condition.empty());
    }
    out.close();
    return ends && always_offered;
}

bool write_transfer(Context& context, const Line& line, Cursor& in, bool calls) {
    if (in.keyword("expression")) {
        const auto name = parse_python(calls ? in.simple_expression() : in.rest());
        if (!name || in.keyword("pass")) return false;
        return calls ? write_call(context, *name) : write_jump(context, *name);
    }
    const std::string name(in.dotted_name());
    if (name.empty()) throw BadInput(std::string(line.file), line.number, "a label's name is missing here");
    if (!calls) return context.jump(name);
    const auto arguments = parse_python("f" + std::string(in.parenthesised().value_or("()")));
    return arguments && context.call(name, &*arguments);
}

void write_result(Context& context, const Line& line, std::string_view source) {
    // It is made when something first reads it.
    if (source.empty() || !context.story->variables.contains("_return")) return;
    const auto value = context.refused(line) ? std::nullopt : parse_python(source);
    if (!value || !context.assign({Expr::Kind::name, "_return", {}}, *value)) give_up(context, line, "this result");
}

bool write_control(Context& context, const Line& line, std::string_view word, Cursor& in) {
    if (word == "while") return write_while(context, line, write_statements);
    if (word == "menu") return write_menu(context, line);
    if (word == "python") return write_python(context, line.block);
    if (word == "return") {
        write_result(context, line, in.rest());
        write_return(context);
        return true;
    }
    const bool done = !context.refused(line) && write_transfer(context, line, in, word == "call");
    if (!done)
        give_up(context, line, "a `" + std::string(word) + "` to a label that is not known, or with such arguments");
    if (!done && word == "jump") write_return(context);
    return word == "jump";
}

void write_other(Context& context, const Line& line, std::string_view word, Cursor& in) {
    if (word == "pause" && !context.refused(line)) {
        const std::string_view source = in.rest();
        const auto seconds = parse_python(source);
        if ((source.empty() || seconds) && write_pause(context, seconds ? &*seconds : nullptr)) return;
    }
    if (word == "pass") return;
    if (context.story->rehearsing) return rehearse_speech(context, line);
    if (word == "nvl" && in.keyword("clear")) return context.out->line("page");
    if (word == "nvl" && (in.peek_word() == "show" || in.peek_word() == "hide")) {
        return context.out->line(in.keyword("show") ? "text_box on" : "text_box off");
    }
    if (const auto speech = read_speech(line)) {
        write_speech(context, *speech, false);
    } else {
        give_up(context, line, word.empty() ? "this statement" : "the statement `" + std::string(word) + '`');
    }
}

bool is_control(const Line& line, std::string_view word, Cursor in) {
    if (word == "call") return in.peek_word() != "screen";
    return word == "jump" || word == "return" ||
           (line.colon && (word == "while" || word == "menu" || word == "python"));
}

// Takes one statement or more off the front.
bool write_next(Context& context, std::span<const Line>& rest) {
    const Line& line = rest[0];
    Cursor in(line);
    const std::string_view word = in.word();
    const bool control = is_control(line, word, in);
    if (line.colon && (word == "elif" || word == "else")) {
        throw BadInput(std::string(line.file), line.number, "this `" + std::string(word) + "` follows no `if`");
    }
    if (control || word == "if" || line.text.starts_with('$')) restore_text_mode(context);
    if (word == "if" && line.colon) return write_if(context, rest, write_statements);
    begin_statement(context, line);
    const bool offered = !control && !context.story->rehearsing && !context.refused(line);
    if (const std::size_t taken = offered ? context.look->statement(rest) : 0; taken > 0) {
        for (const Line& each : rest.first(taken)) context.story->statements.insert(&each);
        rest = rest.subspan(taken);
        return false;
    }
    rest = rest.subspan(1);
    if (control) return write_control(context, line, word, in);
    if (word.empty() && in.symbol("$")) return write_simple(context, line, in.rest());
    write_other(context, line, word, in);
    return false;
}

struct Written {
    bool ends = false;
    bool cut = false;  // Another run starts in the block.
};

// Up to the start of another run, after what has been `written`.
Written write_until_cut(Context& context, std::span<const Line> block, const Line* own, Written written) {
    Story& story = *context.story;
    const auto cut =
        std::ranges::find_if(block, [&](const Line& line) { return &line != own && story.starts.contains(&line); });
    for (std::span<const Line> rest(block.begin(), cut); !rest.empty();) {
        if (is_declaration(rest[0])) {
            rest = rest.subspan(1);
        } else {
            written.ends = write_next(context, rest) || written.ends;
        }
    }
    restore_text_mode(context);
    if (cut == block.end()) return written;
    if (!written.ends && !write_jump(context, *story.starts.at(&*cut))) {
        give_up(context, *cut, "running on into a label that needs arguments", true);
        write_return(context);
    }
    return {true, true};
}

}  // namespace

bool write_statements(Context& context, std::span<const Line> block) {
    return write_until_cut(context, block, nullptr, {}).ends;
}

bool write_run(Context& context, const Label& label) {
    const Written body = write_until_cut(context, label.body, nullptr, {});
    return body.cut || write_until_cut(context, label.rest, label.line, body).ends;
}

}  // namespace ssf::import::renpy
