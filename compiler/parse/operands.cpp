// An SL operator may break across lines, so one that lacks an operand would swallow the statement after it.

#include <fmt/core.h>

#include "compiler/base/counted.h"
#include "compiler/parse/characters.h"
#include "compiler/parse/recognizer.h"

namespace ssf::parsing {

bool operands_continue(const Source& source, const Grammar::SlOperatorContext& context, const Lexeme& line_end) {
    const Lexeme& keyword = lexeme_of(context.start);
    const Lexeme* next = &line_end + 1;
    if (next->ends_statement() || (&line_end - 1)->type == Grammar::DAMAGED) return false;
    if (next->type == Grammar::ELSE && (&line_end - 1) == &keyword) return true;
    if (indent_at(source, next->begin) > indent_at(source, keyword.begin)) return true;
    const ast::BuiltinParameters& parameters = keyword.keyword().parameters;
    for (std::size_t at = context.operands.size(); at < parameters.positional(); ++at) {
        const bool wants_word = parameters[at].takes_word();
        if (next->type == Grammar::END) ++next;
        if (next->opens() || next->type == Grammar::MINUS) return true;
        if (next->type == Grammar::STRING_HEAD) return !wants_word;
        const bool value = next->starts_string() || next->is_number();
        if (wants_word ? !next->is_word() : !value && (!next->is_word() || next->starts_builtin())) return false;
        ++next;
        if (next->type == Grammar::DOT || next->type == Grammar::CALL_OPEN || next->type == Grammar::INDEX_OPEN)
            return true;
    }
    const bool has_body = keyword.keyword().form == ast::Form::sl_test;
    const bool named = next->type == Grammar::NAME && next[1].type == Grammar::ASSIGN;
    return has_body || named || next->ends_statement() || next->starts_builtin() || next->type == Grammar::ELSE;
}

void report_missing_operand(const Source& source, const Grammar::SlOperatorContext& context, Diagnostics& diagnostics) {
    const Lexeme& keyword = lexeme_of(context.start);
    const Span span{&source, keyword.begin, keyword.end};
    const std::size_t needed = keyword.keyword().parameters.positional();
    const std::size_t given = context.operands.size();
    Diagnostic& report =
        diagnostics.error(Kind{"missing-operand"}, span,
                          fmt::format("`{}` needs {}, and has {}", span.text(), counted(needed, "argument"),
                                      given == 0 ? "none" : std::to_string(given)),
                          fmt::format("write: {} {}", span.text(), keyword.keyword().operands));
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
