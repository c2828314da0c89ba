// Ink to SSF, in the manner of a compiler. The parser makes a `Story` (story.h), each later stage (stages.h) fills in
// more of it, and the last, in `write_*.cpp`, writes the scripts.
//
// Ink settles as it plays what SSF settles beforehand: a variable's type, where a line ends, and which choices go
// together. The stages between work those out where they can, so that most of a story becomes plain lines and choices.
// For the rest it calls on support.ssf, which does in play what ink would.

#include <set>
#include <tuple>

#include "compiler/base/files.h"
#include "compiler/tools/import/ink/stages.h"

namespace ssf::import {

Imported ink::convert(const std::string& main_file, const Reader& read) {
    Story story;
    parse(story, main_file, read);
    resolve(story);
    infer_types(story);
    join_lines(story);
    follow_paths(story);
    Imported result;
    result.texts = write(story);
    result.settings["init_scene"] = story.flows.front().place.spelt;

    // A choice's words are written twice, and would be listed twice.
    std::set<std::tuple<std::string, std::uint32_t, std::string>> listed;
    std::set<std::pair<std::string, std::uint32_t>> lines;
    for (Loss& loss : story.losses) {
        lines.emplace(loss.file, loss.line);
        if (listed.emplace(loss.file, loss.line, loss.what).second) result.losses.push_back(std::move(loss));
    }
    result.statements = story.statements;
    result.converted = story.statements - std::min(story.statements, lines.size());
    return result;
}

Imported from_ink(const std::filesystem::path& file) {
    return ink::convert(file.filename().string(), [&](const std::string& name) -> std::optional<std::string> {
        const std::filesystem::path path = file.parent_path() / name;
        std::error_code unreadable;
        if (!std::filesystem::is_regular_file(path, unreadable)) return std::nullopt;
        return read_file(path);
    });
}

}  // namespace ssf::import
