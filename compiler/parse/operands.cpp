// An SL operator may break across lines, so one that lacks an operand would swallow the statement after it.

#include <fmt/core.h>

#include <array>

#include "compiler/parse/characters.h"
#include "compiler/parse/recognizer.h"

namespace ssf::parsing {
namespace {

struct Usage {
    std::string_view shape;  // A letter for each operand: `w` must be a bare word, `v` is any value.
    std::string_view example;
};

// In the order of the grammar's tokens.
constexpr std::array<Usage, 20> kUsages = {{
    {"vv", R"("name" "file.png")"},
    {"vv", R"("name" "file.ogg")"},
    {"v", R"("text")"},
    {"v", R"("image")"},
    {"vw", R"("audio" loop|once)"},
    {"", ""},
    {"vvw", R"("text" "image"|none ACTION|none)"},
    {"v", R"("tag")"},
    {"v", R"("tag" { … })"},
    {"v", R"("tag" { … })"},
    {"vvww", R"("pattern" "name" ACTION on|off)"},
    {"vw", R"("name" on|off)"},
    {"w", "SCENE"},
    {"w", "ACTION"},
    {"ww", "SCENE ACTION"},
    {"vv", R"("counter" VALUE)"},
    {"vv", R"("counter" VALUE)"},
    {"wvv", "eq|gr|ls|eq_n|gr_n|ls_n VALUE VALUE { … }"},
    {"vvvvvvvvw", R"("sprite" "image" WIDTH X0 Y0 X1 Y1 MS ACTION|none)"},
    {"vwvvww", R"("sprite" v_motion|h_motion AMPLITUDE MS on|off ACTION|none)"},
}};

const Usage& usage_of(const Lexeme& keyword) { return kUsages[keyword.type - Grammar::LOAD_IMAGE]; }

}  // namespace

bool operands_continue(const Source& source, const Grammar::SlOperatorContext& context, const Lexeme& line_end) {
    const Lexeme& keyword = lexeme_of(context.start);
    const Lexeme* next = &line_end + 1;
    if (next->ends_statement() || (&line_end - 1)->type == Grammar::DAMAGED) return false;
    if (next->type == Grammar::ELSE && (&line_end - 1) == &keyword) return true;
    if (indent_at(source, next->begin) > indent_at(source, keyword.begin)) return true;
    for (const char wanted : usage_of(keyword).shape.substr(context.operands.size())) {
        if (next->type == Grammar::END) ++next;
        if (next->opens() || next->type == Grammar::MINUS) return true;
        if (next->type == Grammar::STRING_HEAD) return wanted == 'v';
        const bool value = next->starts_string() || next->is_number();
        if (wanted == 'w' ? !next->is_word() : !value && (!next->is_word() || next->starts_builtin())) return false;
        ++next;
        if (next->type == Grammar::DOT || next->type == Grammar::CALL_OPEN) return true;
    }
    const bool has_body = usage_of(keyword).example.ends_with('}');
    const bool named = next->type == Grammar::NAME && next[1].type == Grammar::ASSIGN;
    return has_body || named || next->ends_statement() || next->starts_builtin() || next->type == Grammar::ELSE;
}

void report_missing_operand(const Source& source, const Grammar::SlOperatorContext& context, Diagnostics& diagnostics) {
    const Lexeme& keyword = lexeme_of(context.start);
    const Span span{&source, keyword.begin, keyword.end};
    const Usage& usage = usage_of(keyword);
    const std::size_t given = context.operands.size();
    Diagnostic& report =
        diagnostics.error(Kind{"missing-operand"}, span,
                          fmt::format("`{}` needs {} argument{}, and has {}", span.text(), usage.shape.size(),
                                      usage.shape.size() == 1 ? "" : "s", given == 0 ? "none" : std::to_string(given)),
                          fmt::format("write: {} {}", span.text(), usage.example));
    if (keyword.type != Grammar::SHOW || given == 0) return;
    const Lexeme& first = (&keyword)[1];
    const std::string_view name = Span{&source, first.begin, first.end}.text();
    if (first.type == Grammar::NAME) {
        report.hint = fmt::format("`show` opens a pop-up; to put someone on stage, write `sprite \"{}\" IMAGE`", name);
    } else {
        report.hint += "; for a picture on stage, use `sprite`";
    }
}

}  // namespace ssf::parsing
