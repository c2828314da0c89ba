#include "compiler/parse/load.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <fstream>
#include <future>
#include <thread>

#include "compiler/base/files.h"
#include "compiler/base/linked_files.h"
#include "compiler/base/memory.h"
#include "compiler/parse/library.h"
#include "compiler/parse/parse.h"
#include "compiler/parse/sheets.h"
#include "compiler/parse/theme.h"

namespace ssf {
namespace {

namespace fs = std::filesystem;

std::string stamp_of(const fs::path& file) {
    std::error_code error;
    return fmt::format("{} {}", fs::file_size(file, error), write_stamp(file));
}

// Changes when any of the files is saved, added or removed.
std::uint64_t stamp_of(const fs::path& folder, const StoryFiles& files) {
    std::string facts;
    const auto add = [&](const std::string& name) { facts += fmt::format("{} {}\n", name, stamp_of(folder / name)); };
    std::for_each(files.scripts.begin(), files.scripts.end(), add);
    if (!files.manifest.empty()) add(files.manifest);
    for (const std::string& asset : files.assets) facts.append(asset) += '\n';
    for (const std::string& map : files.maps) facts.append(map) += '\n';
    for (const std::string& file : files.player_files) {
        if (is_theme(file)) add(file);
        facts.append(file) += '\n';
    }
    return std::hash<std::string>()(facts);
}

// Returns why not, if the file cannot be read.
std::string read_text(const fs::path& path, std::string& text) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) return error.message();
    if (size > kLargestFile) return fmt::format("it is larger than {} MB; split it up", kLargestFile >> 20U);
    std::ifstream in(path, std::ios::binary);
    if (!in) return std::generic_category().message(errno);
    text.resize(size);
    in.read(text.data(), static_cast<std::streamsize>(size));
    text.resize(static_cast<std::size_t>(in.gcount()));
    return {};
}

}  // namespace

std::vector<std::shared_ptr<const ast::File>> parse_library(bool of_screens, Diagnostics& diagnostics) {
    std::vector<std::shared_ptr<const ast::File>> files;
    for (const auto& [name, text] : parsing::library_files()) {
        if (name.starts_with("stdlib/screens/") != of_screens) continue;
        files.push_back(
            parse(std::make_shared<Source>(std::string(name), std::string(name), std::string(text)), diagnostics));
    }
    return files;
}

StoryLoader::StoryLoader(fs::path story) : story_(std::move(story)), folder_(story_folder(story_)) {
    if (folder_.empty()) folder_ = ".";
    file_kinds_ = std::make_shared<FileKinds>(folder_);
}

std::string StoryLoader::name_of(const fs::path& file) const {
    std::error_code error;
    const fs::path plain = fs::absolute(file, error).lexically_normal();
    const fs::path name = plain.lexically_relative(fs::absolute(folder_, error).lexically_normal());
    // An editor may reach the same folder through a link.
    return (name.empty() || *name.begin() == ".." ? fs::relative(file, folder_, error) : name).generic_string();
}

void StoryLoader::set_overlay(const fs::path& file, std::string text) { overlays_[name_of(file)] = std::move(text); }

void StoryLoader::clear_overlay(const fs::path& file) { overlays_.erase(name_of(file)); }

bool StoryLoader::changed() {
    Diagnostics ignored;
    if (file_kinds_->refresh() || (linked_files_ && linked_files_->changed())) stamp_ = 0;
    const auto was_saved = [&](const auto& sheet) { return stamp_of(folder_ / sheet.first) != sheet.second; };
    return stamp_of(folder_, list_story(story_, ignored)) != stamp_ || std::ranges::any_of(sheet_stamps_, was_saved);
}

// Null if the text is that of `known`.
std::shared_ptr<const Source> StoryLoader::read(const std::string& name, const Source* known,
                                                Diagnostics& diagnostics) const {
    const std::string path = (story_folder(story_) / name).generic_string();
    std::string text;
    if (const auto overlay = overlays_.find(name); overlay != overlays_.end()) {
        text = overlay->second;
    } else if (const std::string cause = read_text(folder_ / name, text); !cause.empty()) {
        diagnostics.error(Kind{"unreadable-file"}, {}, fmt::format("cannot read `{}`: {}", path, cause));
        known = nullptr;
    }
    const std::size_t mark = text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
    if (known != nullptr && !text.empty() && known->text() == std::string_view(text).substr(mark)) return nullptr;
    return std::make_shared<Source>(path, name, std::move(text));
}

void StoryLoader::parse_base_library(Diagnostics& diagnostics) {
    if (library_.empty()) library_ = parse_library(false, diagnostics);
}

void StoryLoader::parse_scripts(const std::vector<std::string>& names, Diagnostics& diagnostics) {
    std::erase_if(parsed_, [&](const auto& one) { return !std::binary_search(names.begin(), names.end(), one.first); });
    for (const std::string& name : names) parsed_.try_emplace(name);
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t at = next++; at < names.size(); at = next++) {
            Parsed& parsed = parsed_.at(names[at]);
            Diagnostics found;
            auto source = read(names[at], parsed.file ? parsed.file->source.get() : nullptr, found);
            if (!source) continue;
            if (found.has_errors()) {
                parsed.file = std::make_shared<ast::File>(ast::File{std::move(source), {}, {}, {}, true});
            } else {
                parsed.file = parse(std::move(source), found);
            }
            parsed.diagnostics = std::move(found);
        }
    };
    // Past this, threads cost more memory than they save time.
    constexpr std::size_t kMostThreads = 8;
    const auto threads = std::min<std::size_t>({std::thread::hardware_concurrency(), names.size() / 2, kMostThreads});
    std::vector<std::future<void>> others;
    for (std::size_t count = 1; count < threads; ++count) {
        others.push_back(std::async([&] {
            follow_page_preference();
            work();
        }));
    }
    // While the others work.
    parse_base_library(diagnostics);
    work();
    for (auto& other : others) other.get();
}

void StoryLoader::load_sheet(const ast::Record& table, ast::Story& story, Diagnostics& diagnostics) {
    const fs::path path = fs::path(table.sheet.text).lexically_normal();
    const std::string name = path.generic_string();
    const bool inside = !path.empty() && !path.has_root_path() && *path.begin() != "..";
    if (inside) sheet_stamps_[name] = stamp_of(folder_ / name);
    std::error_code error;
    if (!inside || !(overlays_.contains(name) || fs::is_regular_file(folder_ / name, error))) {
        diagnostics.error(Kind{"missing-sheet"}, table.sheet.span,
                          fmt::format("there is no file `{}` in the story's folder", table.sheet.text),
                          "save the sheet there as CSV, and write its path from that folder, with `/`");
        return;
    }
    Diagnostics found;
    auto source = read(name, nullptr, found);
    if (!found.has_errors()) story.sheets[&table] = parse_sheet(table, std::move(source), found);
    diagnostics.append(found);
}

void StoryLoader::load_sheets(const ast::File& file, ast::Story& story, Diagnostics& diagnostics) {
    for (const ast::Record& table : file.declarations.records) {
        if (table.sheet.span.source != nullptr) load_sheet(table, story, diagnostics);
    }
}

void StoryLoader::load_library(ast::Story& story, Diagnostics& diagnostics) {
    parse_base_library(diagnostics);
    story.library = library_;
    // Most of the library is screens, which a story with none need not wait for.
    if (std::ranges::none_of(story.files, [](const auto& file) { return file->uses_screens; })) return;
    if (screens_.empty()) screens_ = parse_library(true, diagnostics);
    story.library.insert(story.library.end(), screens_.begin(), screens_.end());
}

ast::Story StoryLoader::load(Diagnostics& diagnostics) {
    StoryFiles files = list_story(story_, diagnostics);
    stamp_ = stamp_of(folder_, files);
    for (const auto& [name, text] : overlays_) {
        if (folder_ != story_) break;
        if (is_manifest(name)) files.manifest = name;
        const auto place = std::lower_bound(files.scripts.begin(), files.scripts.end(), name);
        if (is_script(name) && (place == files.scripts.end() || *place != name)) files.scripts.insert(place, name);
    }
    if (files.scripts.empty()) {
        diagnostics.error(Kind{"no-story"}, {}, fmt::format("there is no .ssf file in `{}`", story_.generic_string()),
                          "`ssfc new FOLDER` starts a story");
    }
    parse_scripts(files.scripts, diagnostics);
    ast::Story story{{}, {}, {}, std::move(files.assets), {}};
    for (const auto& [name, parsed] : parsed_) {
        story.files.push_back(parsed.file);
        diagnostics.append(parsed.diagnostics);
    }
    load_library(story, diagnostics);
    sheet_stamps_.clear();
    for (const auto& file : story.files) load_sheets(*file, story, diagnostics);
    if (!files.manifest.empty())
        story.manifest = parse_manifest(read(files.manifest, nullptr, diagnostics), diagnostics);
    story.player_files = std::move(files.player_files);
    for (const std::string& name : story.player_files) {
        // A theme's faults are the player's to report, and do not stop a build.
        Diagnostics unreadable;
        if (is_theme(name)) story.themes.push_back(parse_theme(read(name, nullptr, unreadable)));
    }
    file_kinds_->refresh();
    story.file_kinds = file_kinds_;
    story.maps = std::move(files.maps);
    story.linked_files = std::make_shared<LinkedFiles>(story_folder(story_));
    linked_files_ = story.linked_files;
    return story;
}

}  // namespace ssf
