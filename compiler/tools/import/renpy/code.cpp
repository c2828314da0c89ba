#include "compiler/tools/import/renpy/code.h"

#include <algorithm>

#include "compiler/tools/import/renpy/look.h"
#include "compiler/tools/import/renpy/loops.h"
#include "compiler/tools/import/renpy/unfold.h"
#include "compiler/tools/import/renpy/values.h"

namespace ssf::import::renpy {
namespace {

// Whether a statement that was stubbed may be the one that ended the loop.
bool may_never_end(const Story& story, std::size_t first_stub, std::string_view condition) {
    return std::any_of(story.stubs.begin() + static_cast<std::ptrdiff_t>(first_stub), story.stubs.end(),
                       [&](const Line* stub) {
                           if (condition == "True" || condition == "1") return stub->colon;
                           Cursor in(*stub);
                           in.symbol("$");
                           const std::string_view name = in.word();
                           return name != "if" && name != "store" && name != "renpy" && mentions(condition, name);
                       });
}

void write_return(Context& context, const Line& line, Function& function, std::string_view source) {
    const auto expr = source.empty() ? Expr{} : parse_python(source);
    auto value = expr && !context.refused(line) ? convert_for(context, *expr, function.result) : std::nullopt;
    if (!value && !(expr && expr->kind == Expr::Kind::none)) give_up(context, line, "this result");
    if (function.changes_self) return context.out->line("return " + function.parameters[0].name);
    if (!function.has_result()) return context.out->line("return");
    context.out->line("return " + (value ? value->code : zero(function.result.type)));
}

// The Look has such lines as `renpy.music.play(...)`.
bool offer_statement(Context& context, const Line& line, const std::string& source) {
    Story& story = *context.story;
    if (story.starting) return false;
    Line& stand_in = story.stand_ins.emplace_back(part_of(line, "$ " + source));
    story.stood_for[&stand_in] = &line;
    return context.look->statement({&stand_in, 1}) > 0;
}

void stub_simple(Context& context, const Line& line, std::string_view source) {
    Story& story = *context.story;
    const auto assignment = read_assignment(source);
    const auto expr = assignment ? assignment->value : parse_python(source);
    const std::string target = assignment ? global_name(assignment->targets[0]) : "";
    const std::string called = expr ? expr->callee() : "";
    if ((is_engine_name(target) || target == "quick_menu") && !story.rehearsing) {
        context.stub(line, Loss::Weight::looks, "Ren'Py's setting `" + target + '`');
        return;
    }
    give_up(context, line,
            !called.empty() ? "the call of `" + called + '`'
            : assignment    ? "this assignment"
                            : "this Python");
}

}  // namespace

std::optional<Assignment> read_assignment(std::string_view source) {
    Assignment assignment;
    std::size_t start = 0;
    for (const std::size_t at : find_outside(source, '=')) {
        if (at == 0 || source.substr(at + 1, 1) == "=" ||
            std::string_view("=!<>").find(source[at - 1]) != std::string_view::npos)
            continue;
        const std::size_t end = source.find_last_not_of("+-*/%|&^", at - 1) + 1;
        std::string_view place = source.substr(start, std::max(end, start) - start);
        if (const auto hint = find_outside(place, ':'); !hint.empty()) place = place.substr(0, hint[0]);
        auto target = parse_python(place);
        if (!target) break;
        assignment.targets.push_back(std::move(*target));
        assignment.sign = source.substr(end, at - end);
        start = at + 1;
    }
    if (assignment.targets.empty()) return {};
    assignment.value = parse_python(source.substr(start)).value_or(Expr{Expr::Kind::keyword, "", {{}}});
    return assignment;
}

void begin_statement(Context& context, const Line& line) {
    Story& story = *context.story;
    context.out->source = &line;
    story.blame = {};
    if (story.rehearsing) return;
    context.out->comments(line);
    if (story.label == nullptr || story.function != nullptr) return;
    story.statements.insert(&line);
    if (!story.label->parameters.empty()) story.homes[&line] = story.label;
}

std::string write_test(Context& context, const Line& line, std::string_view source, std::string_view fallback) {
    const auto expr = context.refused(line) ? std::nullopt : parse_python(source);
    if (const auto test = expr ? context.condition(*expr) : std::nullopt) return operand(*test, Binding::either);
    give_up(context, line, "this condition", true);
    return std::string(fallback);
}

bool write_if(Context& context, std::span<const Line>& rest, BlockWriter write_block) {
    Output& out = *context.out;
    bool ends = true;
    bool has_else = false;
    for (bool first = true; !rest.empty() && !has_else; first = false) {
        const Line& line = rest[0];
        Cursor in(line);
        const std::string_view word = in.word();
        if (!first && word != "elif" && word != "else") break;
        rest = rest.subspan(1);
        begin_statement(context, line);
        has_else = word == "else";
        const std::string head = has_else ? "else" : "if " + write_test(context, line, in.rest(), "off");
        if (first) {
            out.open(head);
        } else {
            out.reopen(has_else ? head : "else " + head);
        }
        ends = write_block(context, line.block) && ends;
    }
    out.close();
    return ends && has_else;
}

bool write_while(Context& context, const Line& line, BlockWriter write_block) {
    Cursor in(line);
    in.word();
    const std::string_view condition = in.rest();
    context.out->open("while " + write_test(context, line, condition, "off"));
    const std::size_t stubs = context.story->stubs.size();
    const bool ends = write_block(context, line.block);
    if (!ends && may_never_end(*context.story, stubs, condition)) {
        context.lose(line, Loss::Weight::story, "this loop runs only once, since what would end it is not converted");
        context.out->line("break  // What would end this loop is not converted.");
    }
    context.out->close();
    return false;
}

bool write_simple(Context& context, const Line& line, std::string_view source) {
    Story& story = *context.story;
    const std::string_view word = Cursor(source).word();
    if (word == "pass" || word == "global" || word == "import" || word == "from") return false;
    if (story.late_characters.contains(&line)) return false;
    const bool engine = source.starts_with("renpy.") && !source.starts_with("renpy.store.");
    if (engine && story.function != nullptr) story.learn(story.function->acts);
    if (!context.refused(line)) {
        std::string code(source);
        const std::string spread = story.function != nullptr ? story.function->spread : "";
        if (const std::size_t at = code.find(spread + ')'); at != std::string::npos) code.erase(at, spread.size());
        if (!story.rehearsing && !line.text.starts_with('$') && offer_statement(context, line, code)) return false;
        if (context.python(code)) return source.starts_with("renpy.jump(") || source.starts_with("renpy.full_restart(");
    }
    stub_simple(context, line, source);
    return false;
}

bool write_python(Context& context, std::span<const Line> block) {
    Story& story = *context.story;
    bool ends = false;
    while (!block.empty()) {
        const Line& line = block[0];
        Cursor in(line);
        const std::string_view word = in.word();
        if (word == "if" && line.colon) {
            ends = write_if(context, block, write_python) || ends;
            continue;
        }
        block = block.subspan(1);
        begin_statement(context, line);

        if (const auto words = word.empty() ? parse_python(line.text) : std::nullopt; words && words->string()) {
            for (const std::string& row : original(part_of(line, words->text)))
                context.out->comment(Cursor(row).rest());
        } else if (word == "while" && line.colon) {
            write_while(context, line, write_python);
        } else if (word == "for" && line.colon) {
            write_for(context, line);
        } else if (line.colon) {
            give_up(context, line, "Python's `" + std::string(word) + '`');
        } else if (word == "return" && story.function != nullptr) {
            write_return(context, line, *story.function, in.rest());
            ends = true;
        } else if ((word == "break" || word == "continue") && !context.refused(line)) {
            context.out->line(word);
        } else {
            ends = write_simple(context, line, line.text) || ends;
        }
    }
    return ends;
}

}  // namespace ssf::import::renpy
