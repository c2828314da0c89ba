#include "compiler/parse/theme.h"

#include <nlohmann/json.hpp>
#include <tuple>

namespace ssf {

ast::Theme parse_theme(std::shared_ptr<const Source> source) {
    using Event = nlohmann::json::parse_event_t;
    ast::Theme theme{std::move(source), {}, {}};
    const std::string_view text = theme.source->text();
    std::string section, key;
    std::size_t read = 0;
    // The parser gives no places, so each string is looked for after the last. One with escapes is not found.
    const auto place_of = [&](const nlohmann::json& string) {
        const std::string quoted = string.dump();
        const std::size_t found = text.find(quoted, read);
        const std::size_t begin = found != std::string_view::npos ? found : read;
        if (found != std::string_view::npos) read = found + quoted.size();
        return Span{theme.source.get(), static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(read)};
    };
    const auto note = [&](int depth, Event event, const nlohmann::json& value) {
        if (!value.is_string()) return true;
        const Span span = place_of(value);
        if (event == Event::key) (depth == 1 ? section : key) = value.get<std::string>();
        if (event == Event::value) theme.strings.push_back({section + "." + key, value.get<std::string>(), span});
        return true;
    };
    try {
        std::ignore = nlohmann::json::parse(text, note, true, true);
    } catch (const nlohmann::json::exception& error) {
        const std::string_view cause = error.what();
        theme.fault = cause.substr(cause.find("] ") + 2);
    }
    return theme;
}

}  // namespace ssf
