#include "compiler/tools/strings/voice.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "compiler/tools/strings/merge.h"
#include "compiler/tools/strings/notation.h"
#include "runtime/value/unicode.h"

namespace ssf::strings {
namespace {

bool is_line(const Passage& passage) { return passage.message().role == ir::Message::Role::line; }

std::string recording_of(const Passage& passage, const Language& language) {
    const std::string& voice = passage.message().details().voice;
    return voice.empty() || language.code.empty() ? voice : fmt::format("lang/{}/{}", language.code, voice);
}

bool is_recorded(const Passage& passage, const Language& language) {
    return std::binary_search(language.files.begin(), language.files.end(), recording_of(passage, language));
}

void append_row(std::string& csv, std::initializer_list<std::string_view> cells) {
    const char* separator = "\"";
    for (const std::string_view cell : cells) {
        csv += std::exchange(separator, "\",\"");
        // A spreadsheet would run it as a formula.
        if (cell.find_first_of("=+-@\t\r") == 0) csv += '\'';
        for (const char one : cell) csv.append(one == '"' ? 2 : 1, one);
    }
    csv += "\"\r\n";
}

// Names hold no `-`, so these cannot collide, even where file names ignore letter case.
std::unordered_map<std::string_view, std::string> file_names(const ir::Story& story) {
    std::unordered_map<std::string_view, std::string> names{{"", "narration-lines.csv"}};
    // Windows keeps these for devices.
    std::unordered_map<std::string, int> counts{{"con", 1}, {"prn", 1}, {"aux", 1}, {"nul", 1}};
    for (int port = 1; port <= 9; ++port) counts[fmt::format("com{}", port)] = counts[fmt::format("lpt{}", port)] = 1;
    for (const abi::Character& character : story.characters) {
        const std::string_view name = story.str(character.name);
        const int count = ++counts[to_lower(name)];
        names[name] = count == 1 ? fmt::format("{}.csv", name) : fmt::format("{}-{}.csv", name, count);
    }
    return names;
}

}  // namespace

std::map<std::string, std::string> voice_scripts(const ir::Story& story, const std::vector<Passage>& passages,
                                                 const Language& language) {
    const auto translations = find_unchanged(keys_of(passages), language.digest->entries);
    const auto names = file_names(story);
    std::map<std::string, std::string> scripts;
    const Passage* before = nullptr;
    std::string cue;
    for (std::size_t at = 0; at < passages.size(); ++at) {
        const Passage& passage = passages[at];
        if (!is_line(passage)) continue;
        std::string& csv = scripts[names.at(passage.speaker)];
        if (csv.empty()) {
            csv = "\xEF\xBB\xBF";  // Without it, Excel takes the file for a legacy encoding.
            append_row(csv, {"place", "scene", "speaker", "text", "cue", "recording", "recorded"});
        }
        if (before == nullptr || !before->shares_place(passage)) cue.clear();
        const bool translated = translations[at] != nullptr && translations[at]->in_use;
        const std::string_view text = translated ? translations[at]->translation : passage.id;
        const Span span = passage.message().span;
        append_row(csv, {fmt::format("{}:{}", span.source->name(), span.line()), passage.scene(), passage.speaker, text,
                         cue, recording_of(passage, language), is_recorded(passage, language) ? "yes" : "no"});
        cue = passage.speaker.empty() ? std::string(text) : fmt::format("{}: {}", passage.speaker, text);
        before = &passage;
    }
    return scripts;
}

std::string unvoiced_lines(const std::vector<Passage>& passages, const Language& language) {
    const bool narrated = std::any_of(passages.begin(), passages.end(), [](const Passage& one) {
        return is_line(one) && one.speaker.empty() && !one.message().details().voice.empty();
    });
    std::string out;
    for (const Passage& passage : passages) {
        if (!is_line(passage) || (passage.speaker.empty() && !narrated) || is_recorded(passage, language)) continue;
        const Span span = passage.message().span;
        const std::string file = recording_of(passage, language);
        out += fmt::format("{}:{}: {}{}\"{}\" ({})\n", span.source->path(), span.line(), passage.speaker,
                           passage.speaker.empty() ? "" : " ", on_one_line(passage.id),
                           file.empty() ? "no voice=" : "no file " + file);
    }
    return out;
}

}  // namespace ssf::strings
