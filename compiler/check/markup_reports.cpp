#include "compiler/check/markup_reports.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "runtime/value/limits.h"

namespace ssf {
namespace {

constexpr auto kUsages = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"speed", "write it like [speed=0.5], from 0.1 to 10"},
    {"next", "write [next], or [next=500] to rest that many milliseconds first"},
    {"outline", "write it like [outline=#000]"},
    {"align", "write [align=left], [align=center] or [align=right]"},
    {"picture", "name one picture, as in [picture=heart]; a translation may use those of its own line"},
    {"link",
     "name a screen, as in [link=glossary] or [link=glossary:tarn]; a translation may use those of its own line"},
});

}  // namespace

Span narrowed(Span span, std::string_view text) {
    const std::size_t at = span.text().find(text);
    if (at == std::string_view::npos) return span;
    const auto begin = static_cast<std::uint32_t>(span.begin + at);
    return {span.source, begin, begin + static_cast<std::uint32_t>(text.size())};
}

void report_markup(const MarkupProblem& problem, Span span, Diagnostics& diagnostics) {
    std::string tag = problem.tag;
    if (const std::size_t hole = tag.find(kMarkBegin); hole != std::string::npos) tag = tag.substr(0, hole) + "${…}]";
    std::replace(tag.begin(), tag.end(), kLiteralBracket, '[');
    span = narrowed(span, tag);
    const std::string name = tag.substr(1, tag.find_first_of("=]") - 1);
    switch (problem.cause) {
        case MarkupProblem::Cause::unclosed:
            diagnostics.warning(Kind{"unclosed-markup"}, span, fmt::format("`{}` is never closed", tag),
                                fmt::format("add `[/{}]` where it should end", name));
            return;
        case MarkupProblem::Cause::unopened:
            diagnostics.warning(Kind{"unopened-markup"}, span,
                                fmt::format("`{}` closes nothing, so it is shown as it is", tag),
                                "markup opens and closes in one string; write `\\[` for a plain bracket");
            return;
        case MarkupProblem::Cause::bad_value:
            diagnostics.warning(Kind{"bad-markup"}, span,
                                fmt::format("`{}` is not valid markup, so it is shown as it is", tag),
                                "write [b], [i], [color=#f80], [size=1.2], [ruby=かな] or [wait=300]");
            if (const auto usage = std::ranges::find(kUsages, name, [](const auto& one) { return one.first; });
                usage != kUsages.end())
                diagnostics.all().back().hint = usage->second;
            return;
        case MarkupProblem::Cause::too_new: {
            // A released story that builds with --werror must go on doing so.
            Diagnostic& report = diagnostics.warning(
                Kind{"new-markup"}, span, fmt::format("`{}` is shown as it is", tag),
                "to make it markup, put `sl_version_req = 2.1.0;` in manifest.smf; to keep it as text, write `\\[`");
            report.is_advice = true;
            return;
        }
    }
}

void report_too_long(Span span, Diagnostics& diagnostics) {
    diagnostics.error(Kind{"string-too-long"}, span, fmt::format("this string is longer than {} bytes", kLongestString),
                      "split it up");
}

}  // namespace ssf
