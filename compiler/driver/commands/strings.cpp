#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <stdexcept>

#include "compiler/base/files.h"
#include "compiler/driver/commands/commands.h"
#include "compiler/driver/compile.h"
#include "compiler/parse/load.h"
#include "compiler/parse/story_files.h"
#include "compiler/tools/pack/assets.h"
#include "compiler/tools/strings/sheet.h"
#include "compiler/tools/strings/stamp.h"
#include "compiler/tools/strings/voice.h"

namespace ssf::driver {
namespace {

// Mistakes in translations do not stop this, and neither does art or sound that is not made yet.
Compiled compile_for_strings(const StoryOptions& options) {
    StoryLoader loader(options.path);
    Compiled compiled = load_story(options, loader);
    compiled.await_languages();
    compiled.story = check(compiled.ast, {.allow_missing_assets = true, .list_messages = true}, compiled.diagnostics);
    if (compiled.story) return compiled;
    std::erase_if(compiled.diagnostics.all(), [](const Diagnostic& one) { return one.severity != Severity::error; });
    fmt::print(stderr, "{}", render(compiled.diagnostics));
    throw Exit{kStoryIsWrong};
}

const strings::Language* find_language(const Compiled& compiled, const std::string& code) {
    const auto found = std::find_if(compiled.languages.begin(), compiled.languages.end(),
                                    [&](const strings::Language& one) { return one.code == code; });
    return found != compiled.languages.end() ? &*found : nullptr;
}

void print_progress(const std::filesystem::path& file, const std::string& code, const po::Catalog& catalog) {
    std::size_t translated = 0, fuzzy = 0, missing = 0;
    for (const po::Entry& entry : catalog) {
        if (entry.is_header() || entry.obsolete) continue;
        const bool built_in =
            entry.context == strings::kPlayerContext && !strings::built_in_word(entry.id, code).empty();
        if (entry.in_use()) {
            ++translated;
        } else if (entry.fuzzy) {
            ++fuzzy;
        } else if (!built_in) {
            ++missing;
        }
    }
    fmt::print("{}: {} translated, {} fuzzy, {} untranslated\n", file.lexically_normal().generic_string(), translated,
               fuzzy, missing);
}

void update_catalogs(const Compiled& compiled, const std::vector<strings::Passage>& passages,
                     const std::filesystem::path& folder, std::vector<std::string> codes) {
    const std::string subtitle = pack::theme_subtitle(folder);
    const std::filesystem::path blank = folder / "lang" / "story.pot";
    write_if_changed(blank, po::write(strings::updated_catalog(*compiled.story, passages, subtitle, "", {})));
    if (codes.empty()) {
        for (const strings::Language& language : compiled.languages) codes.push_back(language.code);
    }
    if (codes.empty()) {
        fmt::print("{}: the template; to start a translation, name its language, as in `ssfc strings STORY ru`\n",
                   blank.lexically_normal().generic_string());
    }
    for (const std::string& code : codes) {
        const strings::Language* known = find_language(compiled, code);
        const auto file = folder / (known != nullptr ? known->source->name() : fmt::format("lang/{}.po", code));
        // The compile has found nothing wrong with it.
        Diagnostics none;
        const po::Catalog old = known != nullptr ? po::read(*known->source, none).value() : po::Catalog();
        const po::Catalog catalog = strings::updated_catalog(*compiled.story, passages, subtitle, code, old);
        write_if_changed(file, po::write(catalog), Sync::to_disk);
        print_progress(file, code, catalog);
    }
}

void list_for_studio(const Compiled& compiled, const std::vector<strings::Passage>& passages,
                     const std::vector<std::string>& codes, const std::filesystem::path& scripts, bool unvoiced) {
    if (codes.size() > 1) throw std::runtime_error("--voice and --unvoiced take one language at a time");
    const strings::Language own{.files = compiled.ast.assets};
    const strings::Language* language = codes.empty() ? &own : find_language(compiled, codes[0]);
    if (language == nullptr) throw std::runtime_error(fmt::format("the story has no lang/{}.po", codes[0]));
    if (unvoiced) fmt::print("{}", strings::unvoiced_lines(passages, *language));
    if (scripts.empty()) return;
    for (const auto& [name, csv] : strings::voice_scripts(*compiled.story, passages, *language)) {
        write_if_changed(scripts / name, csv);
        fmt::print("{}\n", (scripts / name).generic_string());
    }
}

void stamp_voices(const std::vector<strings::Passage>& passages, const std::filesystem::path& folder) {
    std::map<std::string, std::size_t> counts;
    for (const auto& [source, stamps] : strings::voice_stamps(passages)) {
        if (!is_script(source->name()) || !std::filesystem::exists(folder / source->name())) continue;
        const std::string before = read_file(folder / source->name());
        if (!before.ends_with(source->text()))
            throw std::runtime_error(fmt::format("`{}` has just changed", source->path()));
        // Past any byte order mark.
        const std::size_t start = before.size() - source->text().size();
        std::string after;
        std::size_t copied = 0;
        for (const auto& [offset, stamp] : stamps) {
            after.append(before, copied, start + offset - copied) += stamp;
            copied = start + offset;
        }
        write_if_changed(folder / source->name(), after.append(before, copied), Sync::to_disk);
        counts[std::string(source->path())] = stamps.size();
    }
    for (const auto& [path, count] : counts) fmt::print("{}: {} stamped\n", path, count);
    if (counts.empty()) fmt::print("every spoken line has a voice=\n");
}

}  // namespace

int strings_command(CommandLine& line) {
    StoryOptions story;
    std::vector<std::string> codes;
    std::string scripts;
    bool unvoiced = false, stamps = false;
    story.declare(line);
    line.option("CODE", "", codes, "Languages to start or update, such as ru or pt_BR; by default, all in lang/");
    line.option("--voice", "DIR", scripts, "Instead, write each character's lines to a CSV file in this folder");
    line.flag("--unvoiced", unvoiced, "Instead, list the lines that have no recording");
    line.flag("--stamp-voices", stamps, "Instead, write a lasting voice= on every spoken line that has none");
    line.parse();

    for (const std::string& code : codes) {
        if (strings::is_language_code(code)) continue;
        throw std::runtime_error(fmt::format("`{}` is not a language's code, such as ru or pt_BR", code));
    }
    const Compiled compiled = compile_for_strings(story);
    const auto passages = strings::extract(compiled.ast, *compiled.story);
    if (stamps) {
        stamp_voices(passages, story.folder());
    } else if (unvoiced || !scripts.empty()) {
        list_for_studio(compiled, passages, codes, scripts, unvoiced);
    } else {
        update_catalogs(compiled, passages, story.folder(), codes);
    }
    return kFine;
}

}  // namespace ssf::driver
