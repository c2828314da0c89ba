#include "compiler/driver/compile.h"

#include <fmt/core.h>

#include <cstdio>
#include <future>
#include <thread>

#include "compiler/base/memory.h"
#include "runtime/value/unicode.h"

namespace ssf::driver {

void StoryOptions::declare(CommandLine& line) {
    line.option("STORY", "", path, "The story's folder, or one .ssf file");
    line.required();
    line.flag("--werror", werror, "Treat warnings as errors");
    line.flag("--allow-missing-assets", check.allow_missing_assets, "Only warn of pictures and sounds not made yet");
}

std::filesystem::path StoryOptions::folder() const {
    std::filesystem::path story = path;
    if (std::filesystem::is_directory(story)) return story;
    return story.has_parent_path() ? story.parent_path() : ".";
}

std::string StoryOptions::name() const {
    std::filesystem::path named = std::filesystem::weakly_canonical(std::filesystem::absolute(path));
    if (!std::filesystem::is_directory(named)) named.replace_extension();
    while (named.filename() == "story") named = named.parent_path();
    return named.has_filename() ? named.filename().string() : "story";
}

void guard_story(const std::filesystem::path& output) {
    if (output.empty()) throw std::runtime_error("the output needs a name");
    const std::string extension = is_utf8(output.extension().string()) ? to_lower(output.extension().string()) : "";
    for (const char* written_by_hand : {".ssf", ".smf", ".play", ".po"}) {
        if (extension != written_by_hand) continue;
        throw std::runtime_error(
            fmt::format("will not write over `{}`: a {} file is part of a story", output.string(), extension));
    }
}

void require_story(const std::string& path) {
    std::error_code error;
    if (std::filesystem::exists(path, error)) return;
    throw std::runtime_error(error ? fmt::format("cannot read `{}`: {}", path, error.message())
                                   : fmt::format("there is no story at `{}`", path));
}

Compiled load_story(const StoryOptions& options, StoryLoader& loader, std::span<const strings::Language> known) {
    require_story(options.path);
    Compiled compiled;
    const std::filesystem::path folder = options.folder();
    if (!strings::po_files(folder).empty()) {
        const auto policy = std::thread::hardware_concurrency() > 1 ? std::launch::async : std::launch::deferred;
        compiled.reading = std::async(policy, [folder, known] {
            follow_page_preference();
            Diagnostics found;
            std::vector<strings::Language> languages = strings::read_languages(folder, found, {}, known);
            return std::pair(std::move(languages), std::move(found));
        });
    }
    compiled.ast = loader.load(compiled.diagnostics);
    return compiled;
}

void Compiled::await_languages() {
    if (!reading.valid()) return;
    auto [read, found] = reading.get();
    languages = std::move(read);
    diagnostics.append(found);
}

void check_story(const StoryOptions& options, Compiled& compiled) {
    CheckOptions wanted = options.check;
    wanted.list_messages = wanted.list_messages || compiled.reading.valid() || !compiled.languages.empty();
    compiled.story = check(compiled.ast, wanted, compiled.diagnostics);
    compiled.await_languages();
    if (compiled.story && !compiled.languages.empty() && !compiled.diagnostics.has_errors()) {
        options.only_checks
            ? strings::check_translations(compiled.ast, compiled.languages, *compiled.story, compiled.diagnostics)
            : strings::add_translations(compiled.ast, compiled.languages, *compiled.story, compiled.diagnostics);
    }
    if (options.werror) {
        for (Diagnostic& diagnostic : compiled.diagnostics.all()) {
            if (!diagnostic.is_advice) diagnostic.severity = Severity::error;
        }
    }
    if (compiled.diagnostics.has_errors()) compiled.story.reset();
    compiled.diagnostics.sort();
}

Compiled compile(const StoryOptions& options) {
    StoryLoader loader(options.path);
    Compiled compiled = load_story(options, loader);
    check_story(options, compiled);
    return compiled;
}

Compiled compile_or_exit(const StoryOptions& options) {
    prefer_large_pages();
    Compiled compiled = compile(options);
    fmt::print(stderr, "{}", render(compiled.diagnostics));
    if (!compiled.story) throw Exit{kStoryIsWrong};
    return compiled;
}

}  // namespace ssf::driver
