// `ssfc layout`: lays out every line in every language, and lists what overflows or has no glyph.

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <set>
#include <stdexcept>

#include "compiler/base/counted.h"
#include "compiler/driver/compile.h"
#include "compiler/driver/play/commands/commands.h"
#include "compiler/image/write_image.h"
#include "runtime/value/markup.h"

#ifdef SSF_WINDOW
#include "runtime/sdl/proofreader.h"
#endif

namespace ssf::driver {

#ifdef SSF_WINDOW

namespace {

using sdl::Proofreader;

// Stands for each `${}`, as long as a usual name or number.
constexpr std::string_view kSampleValue = "00000000";

Text sample_text(const ir::Story& story, const abi::Language* language, abi::Str message) {
    if (language != nullptr) {
        const auto rows =
            std::span(story.translations).subspan(language->first_translation, language->translation_count);
        const auto row = std::ranges::lower_bound(rows, message, {}, &abi::Translation::source);
        if (row != rows.end() && row->source == message) message = row->translated;
    }
    Text text;
    Mark mark;
    for (std::string_view rest = story.str(message); !rest.empty();) {
        const std::string_view before = rest;
        const std::string_view words = take_until_mark(rest, mark);
        text.marked += mark.letter == kHoleMark ? words : before.substr(0, before.size() - rest.size());
        if (mark.letter == kHoleMark) text.marked += kSampleValue;
    }
    return text;
}

std::optional<Proofreader::Holder> holder_of(ir::Message::Role role) {
    using Role = ir::Message::Role;
    if (role == Role::line || role == Role::prompt) return Proofreader::Holder::box;
    if (role == Role::popup) return Proofreader::Holder::popup;
    if (role == Role::name) return Proofreader::Holder::speaker;
    return role == Role::option ? std::optional(Proofreader::Holder::option) : std::nullopt;
}

std::string code_points(const std::u32string& characters) {
    constexpr std::size_t kMostListed = 8;
    std::string list;
    for (const char32_t character : characters.substr(0, kMostListed)) {
        list += fmt::format("{}U+{:04X}", list.empty() ? "" : ", ", static_cast<std::uint32_t>(character));
    }
    return characters.size() > kMostListed ? fmt::format("{} and {} more", list, characters.size() - kMostListed)
                                           : list;
}

Span span_of(const ast::Story& script, const Place& place) {
    for (const auto& file : script.files) {
        const Source& source = *file->source;
        if (source.name() != place.file || place.line == 0 || place.line > source.line_count()) continue;
        const std::string_view line = source.line_text(place.line);
        const std::uint32_t start = source.line_start(place.line);
        return {&source, start + static_cast<std::uint32_t>(std::min(line.find_first_not_of(" \t"), line.size())),
                start + static_cast<std::uint32_t>(line.size())};
    }
    return {};
}

void proofread_screens(const ast::Story& script, const ir::Story& story, Proofreader& reader, const std::string& where,
                       Diagnostics& found) {
    std::set<std::pair<std::string_view, std::uint32_t>> reported;
    for (const abi::Screen& screen : story.screens) {
        const std::string name(story.str(screen.name));
        if (story.actions[screen.view].parameter_count != 0 || name.starts_with("style ")) continue;
        for (const auto& [place, element] : reader.screens().overflows_in(name)) {
            if (!reported.emplace(place.file, place.line).second) continue;
            found.warning(Kind{"overflow"}, span_of(script, place),
                          fmt::format("{}a `{}` of `{}` has too little room for what is in it", where, element, name),
                          "make it larger, shorten its text, or put that in a `scroll`");
        }
    }
}

// Returns the number of texts laid out.
std::size_t proofread(const ast::Story& script, const ir::Story& story, const abi::Story& runnable,
                      const abi::Language* language, Proofreader::Options options, Diagnostics& found) {
    options.language = language != nullptr ? story.str(language->code) : "";
    const std::string where = language != nullptr ? fmt::format("in `{}`, ", options.language) : "";
    Proofreader reader(runnable, options);
    const auto lacks = [&](const std::u32string& missing, Span span, std::string_view what) {
        if (missing.empty()) return;
        found.warning(Kind{"missing-glyph"}, span,
                      fmt::format("{}no font{} has {}{}", where, options.own_fonts ? " of the story's" : "",
                                  code_points(missing), what),
                      "put a font that has them in fonts/");
    };
    for (const std::string& problem : reader.problems()) found.error(Kind{"bad-theme"}, {}, problem);
    lacks(reader.missing_in_menus(), {}, ", which the menus use");
    proofread_screens(script, story, reader, where, found);
    std::size_t count = 0;
    for (const ir::Message& message : story.messages) {
        if (message.role == ir::Message::Role::pattern) continue;
        ++count;
        const auto proof = reader.read(sample_text(story, language, message.text), holder_of(message.role));
        lacks(proof.missing, message.span, "");
        if (proof.too_wide) {
            found.warning(Kind{"overflow"}, message.span,
                          where + "part of this is wider than a line, and cannot be broken",
                          "shorten its reading, or make it smaller");
        }
        if (proof.lines == proof.lines_that_fit) continue;
        found.warning(
            Kind{"overflow"}, message.span,
            fmt::format("{}this takes {} lines, and there is room for {}", where, proof.lines, proof.lines_that_fit),
            message.role == ir::Message::Role::option ? "its button will grow; shorten it"
            : message.role == ir::Message::Role::name ? "its plate will grow; shorten it"
                                                      : "it will be shown in pages; shorten or split it");
    }
    return count;
}

}  // namespace

int layout_command(CommandLine& line) {
    StoryOptions story;
    Proofreader::Options options;
    std::string only;
    std::int64_t percent = 100;
    story.declare(line);
    line.option("--language", "CODE", only, "Check only this translation");
    line.option("--text-size", "PERCENT", percent, "The player's text size, from 80 to 160");
    line.flag("--own-fonts", options.own_fonts, "Count only the story's fonts, as on a system that has none");
    line.parse();
    if (percent < 80 || percent > 160) throw std::invalid_argument("--text-size is from 80 to 160");
    options.text_scale = static_cast<float>(percent) / 100;
    story.check.list_messages = true;
    const Compiled compiled = compile_or_exit(story);
    options.assets = story.folder().string();

    // Screens have logic of their own.
    const auto runnable = interpreted(*compiled.story);
    Diagnostics found;
    std::size_t texts = only.empty() ? proofread(compiled.ast, *compiled.story, *runnable, nullptr, options, found) : 0;
    std::size_t languages = only.empty() ? 1 : 0;
    for (const abi::Language& language : compiled.story->languages) {
        if (!only.empty() && only != compiled.story->str(language.code)) continue;
        texts = proofread(compiled.ast, *compiled.story, *runnable, &language, options, found);
        ++languages;
    }
    if (languages == 0) throw std::invalid_argument("the story has no translation into `" + only + '`');
    found.sort();
    fmt::print(stderr, "{}", render(found));
    fmt::print("{} in {}: {}\n", counted(texts, "text"), counted(languages, "language"),
               counted(found.all().size(), "problem"));
    return found.all().empty() ? kFine : kStoryIsWrong;
}

#else

int layout_command(CommandLine& line) {
    std::vector<std::string> ignored;
    line.keep_rest(ignored, "It needs an ssfc that was built with SDL.");
    line.parse();
    throw std::runtime_error("this ssfc was built without SDL");
}

#endif

}  // namespace ssf::driver
