#include "compiler/check/habits.h"
#include <algorithm>

namespace ssf::checking {

bool report_foreign_use(Context& context, const ast::Builtin& builtin) {
    if (builtin.keyword != ast::Keyword::show && builtin.keyword != ast::Keyword::play) return false;
    const std::string_view name = bare_name(builtin.arguments[0].value);
    if (name.empty() || context.names.is_value(name)) return false;
    if (builtin.keyword == ast::Keyword::play && (name == "music" || name == "sound")) {
        context.diagnostics.error(Kind{"foreign-keyword"}, builtin.keyword_span,
                                  fmt::format("`play {}` is not a statement of this language", name),
                                  fmt::format("write `{} \"file\"`, without `play`", name));
        return true;
    }
    const std::string_view picture = bare_name(builtin.arguments[1].value);
    if (builtin.keyword == ast::Keyword::play || picture.empty() || context.names.is_value(picture)) return false;
    context.diagnostics.error(Kind{"show-for-sprite"}, builtin.keyword_span,
                              "`show` opens a pop-up, and its text goes in quotes",
                              fmt::format("to put someone on stage, write `sprite \"{}\" IMAGE`", name));
    return true;
}

void warn_of_bare_values(Context& context, const ast::String& written, Span string) {
    constexpr std::size_t kLongestName = 64;
    const std::string_view text = string.text();
    for (const std::string_view brackets : {"[]", "{}"}) {
        for (std::size_t at = text.find(brackets[0]); at != std::string_view::npos;
             at = text.find(brackets[0], at + 1)) {
            const std::string_view rest = text.substr(at + 1, kLongestName);
            const std::string_view name = rest.substr(0, rest.find(brackets[1]));
            const bool meant = text[at - 1] == '\\' || text[at - 1] == '$' || name == "b" || name == "i";
            if (meant || name.size() == rest.size() || !context.names.is_value(name)) continue;
            const auto begin = string.begin + static_cast<std::uint32_t>(at);
            const auto value = std::ranges::partition_point(
                written.holes, [&](const ast::Hole& one) { return one.value.span.end <= begin; });
            if (value != written.holes.end() && value->value.span.begin <= begin) continue;
            const Span span{string.source, begin, begin + count_of(name) + 2};
            const std::string hole = fmt::format("${{{}}}", name);
            context.diagnostics
                .warning(Kind{"value-not-shown"}, span, fmt::format("`{}` is shown as it is written", span.text()),
                         fmt::format("to show the value, write `{}`", hole))
                .fix = Fix{span, hole};
        }
    }
}

void warn_of_misspelt_entries(World& world, Scope& scope) {
    for (const RunSymbol* symbol : scope.routines) {
        const bool unused = symbol->is(RunSymbol::Role::action) && symbol->row == kNone && symbol->copies.empty();
        if (!unused) continue;
        Nearest nearest(symbol->name);
        for (const std::string_view entry : {"init", "first_come", "come", "unmatched"}) {
            if (!scope.runs.contains(entry) || entry == symbol->name) nearest.consider(entry);
        }
        const bool of_scenes = nearest.best().ends_with("come");
        if (nearest.best().empty() || (scope.scene == kNone && of_scenes && nearest.best() != symbol->name)) continue;
        Diagnostic& report = world.diagnostics.warning(Kind{"entry-never-runs"}, symbol->span,
                                                       fmt::format("nothing ever runs `{}`", symbol->name),
                                                       "only a scene is entered; move this into one");
        if (nearest.best() != symbol->name) report.did_you_mean(nearest.best());
    }
}

}  // namespace ssf::checking
