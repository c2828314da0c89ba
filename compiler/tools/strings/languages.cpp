// Finds what is under a story's lang/.

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "compiler/base/files.h"
#include "compiler/parse/parse.h"
#include "compiler/tools/strings/translations.h"
#include "runtime/value/unicode.h"

namespace ssf::strings {
namespace {

namespace fs = std::filesystem;

bool is_hidden(const fs::path& path) { return path.filename().string().starts_with('.'); }

std::vector<std::string> files_of(const fs::path& folder, const std::string& code) {
    std::vector<std::string> files;
    if (!fs::is_directory(folder / "lang" / code)) return files;
    for (fs::recursive_directory_iterator at(folder / "lang" / code), end; at != end; ++at) {
        if (is_hidden(at->path())) {
            at.disable_recursion_pending();
        } else if (at->is_regular_file()) {
            files.push_back("lang/" + at->path().lexically_relative(folder / "lang").generic_string());
        }
    }
    std::sort(files.begin(), files.end());
    return files;
}

// Notes and places are half of a PO file, and only translators read them. All else keeps its line and column.
std::string without_notes(const fs::path& file) {
    std::string text;
    text.reserve(fs::file_size(file));
    read_by_lines(file, [&](std::string_view lines) {
        std::size_t copied = 0;
        for (std::size_t at = lines.find('#'); at != std::string_view::npos; at = lines.find('#', at + 1)) {
            const std::string_view marker = lines.substr(at, 2);
            if ((at > 0 && lines[at - 1] != '\n') || (marker != "#." && marker != "#:")) continue;
            text += lines.substr(copied, at + marker.size() - copied);
            const std::string_view line = lines.substr(at, lines.find('\n', at) - at);
            copied = at + std::min(line.find('\r'), line.size());
            at = copied - 1;
        }
        text += lines.substr(copied);
    });
    return text;
}

Language read_language(const fs::path& folder, const fs::path& file, const OpenFiles& open,
                       std::span<const Language> known, Diagnostics& diagnostics) {
    const auto edited = open.find(file);
    std::string stamp =
        edited != open.end() ? "" : fmt::format("{} {} {}", file.string(), fs::file_size(file), write_stamp(file));
    if (const auto same = std::ranges::find(known, stamp, &Language::stamp); same != known.end() && !stamp.empty())
        return {same->code, same->source, same->digest, files_of(folder, same->code), stamp};
    Language language;
    language.code = file.stem().string();
    const bool too_large = (edited != open.end() ? edited->second->text().size() : fs::file_size(file)) > kLargestFile;
    language.source = edited != open.end() ? edited->second
                                           : std::make_shared<Source>(file.lexically_normal().generic_string(),
                                                                      "lang/" + file.filename().string(),
                                                                      too_large ? "" : without_notes(file));
    const Span start{language.source.get(), 0, 0};
    if (too_large) {
        diagnostics.error(Kind{"file-too-large"}, start, fmt::format("this file is over {} bytes", kLargestFile));
    } else if (!is_language_code(language.code)) {
        diagnostics.error(Kind{"bad-language"}, start, fmt::format("`{}` is not a language's code", language.code),
                          "name the file like ru.po or pt_BR.po, or move it out of lang/");
    } else if (auto digest = po::read_digest(*language.source, diagnostics)) {
        language.digest = std::make_shared<po::Digest>(std::move(*digest));
        language.files = files_of(folder, language.code);
        language.stamp = std::move(stamp);
    }
    return language;
}

}  // namespace

bool is_language_code(std::string_view code) {
    const auto letter = [](char one) { return (one >= 'a' && one <= 'z') || (one >= 'A' && one <= 'Z'); };
    const auto fits = [&](char one) {
        return letter(one) || (one >= '0' && one <= '9') || one == '_' || one == '-' || one == '@';
    };
    return !code.empty() && letter(code[0]) && std::all_of(code.begin(), code.end(), fits);
}

bool is_po_file(const fs::path& path) {
    const std::string extension = path.extension().string();
    return is_utf8(extension) && to_lower(extension) == ".po";
}

std::vector<fs::path> po_files(const fs::path& folder) {
    std::vector<fs::path> files;
    if (!fs::is_directory(folder / "lang")) return files;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder / "lang")) {
        if (entry.is_regular_file() && !is_hidden(entry.path()) && is_po_file(entry.path()))
            files.push_back(entry.path());
    }
    std::sort(files.begin(), files.end());
    return files;
}

std::vector<Language> read_languages(const fs::path& folder, Diagnostics& diagnostics, const OpenFiles& open,
                                     std::span<const Language> known) {
    std::vector<Language> languages;
    for (const fs::path& file : po_files(folder)) {
        languages.push_back(read_language(folder, file, open, known, diagnostics));
        const Language& added = languages.back();
        if (languages.size() > 1 && languages[languages.size() - 2].code == added.code) {
            diagnostics.error(Kind{"bad-language"}, {added.source.get(), 0, 0},
                              fmt::format("`{}` has two PO files", added.code), "remove one of them");
        }
    }
    return languages;
}

}  // namespace ssf::strings
