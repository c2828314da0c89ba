// A manifest is `key = value;` entries. A value is free text, so it has no tokens and needs no grammar.

#include <fmt/core.h>

#include <algorithm>

#include "compiler/parse/characters.h"
#include "compiler/parse/lexer.h"
#include "compiler/parse/parse.h"

namespace ssf {
namespace {

ast::Name trimmed_name(const Source& source, std::string_view text) {
    for (std::size_t before = text.size() + 1; text.size() < before;) {
        before = text.size();
        text = parsing::trim_back(parsing::trim_front(text));
        if (!text.empty() && parsing::is_line_break(text.front())) text.remove_prefix(1);
        if (!text.empty() && parsing::is_line_break(text.back())) text.remove_suffix(1);
    }
    const auto begin = static_cast<std::uint32_t>(text.data() - source.text().data());
    return {text, {&source, begin, begin + static_cast<std::uint32_t>(text.size())}};
}

void add_setting(const Source& source, std::string_view entry, ast::Manifest& manifest, Diagnostics& diagnostics) {
    const std::size_t equals = entry.find('=');
    const ast::Name key = trimmed_name(source, entry.substr(0, equals));
    if (equals == std::string_view::npos || key.text.empty()) {
        diagnostics.error(Kind{"bad-manifest"}, trimmed_name(source, entry).span, "this is not a setting",
                          "write each as `key = value;`, with no `;` inside the value");
        return;
    }
    ast::Name value = trimmed_name(source, entry.substr(equals + 1));
    if (value.text.empty()) {
        diagnostics.error(Kind{"bad-manifest"}, key.span, fmt::format("`{}` has no value", key.text),
                          "write one after the `=`, or remove the entry");
        return;
    }
    const bool quoted = value.text.size() > 1 && value.text.front() == '"' && value.text.back() == '"';
    if (quoted && std::count(value.text.begin(), value.text.end(), '"') == 2) {
        diagnostics.warning(Kind{"quoted-setting"}, value.span, "these quotes become part of the value",
                            "a manifest's values are written without quotes");
    }
    manifest.settings.push_back({key, value});
}

}  // namespace

ast::Manifest parse_manifest(std::shared_ptr<const Source> source, Diagnostics& diagnostics) {
    ast::Manifest manifest{std::move(source), {}};
    const Source& file = *manifest.source;
    if (!check_encoding(file, diagnostics)) return manifest;
    for (std::string_view rest = trimmed_name(file, file.text()).text; !rest.empty();) {
        std::size_t end = rest.find_first_of(rest.starts_with("//") ? "\r\n" : ";\r\n");
        // A value may stand on the line after its `=`.
        while (end < rest.size() && rest[end] != ';' && !rest.starts_with("//") &&
               trimmed_name(file, rest.substr(0, end)).text.ends_with('=')) {
            const std::string_view after = trimmed_name(file, rest.substr(end)).text;
            const std::size_t length = after.find_first_of(";\r\n");
            if (after.substr(0, length).find('=') != std::string_view::npos) break;
            end = length == std::string_view::npos ? length
                                                   : static_cast<std::size_t>(after.data() - rest.data()) + length;
        }
        const std::string_view entry = rest.substr(0, end);
        rest = trimmed_name(file, rest.substr(entry.size())).text;
        if (entry.starts_with("//")) continue;
        if (!entry.empty()) add_setting(file, entry, manifest, diagnostics);
        if (rest.starts_with(';')) {
            rest = trimmed_name(file, rest.substr(1)).text;
        } else if (!rest.empty() && !rest.starts_with("//") && entry.find('=') != std::string_view::npos) {
            const Span last = trimmed_name(file, entry).span;
            const Span place{&file, last.end, last.end};
            diagnostics.error(Kind{"bad-manifest"}, place, "a `;` is missing here", "each setting ends with one").fix =
                Fix{place, ";"};
        }
    }
    return manifest;
}

}  // namespace ssf
