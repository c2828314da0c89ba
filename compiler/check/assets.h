#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "compiler/base/diagnostics.h"
#include "compiler/check/typed.h"

namespace ssf::checking {

class World;
struct Scope;

// The files under graphics/, audio/ and video/.
class Assets {
public:
    explicit Assets(const std::vector<std::string>& files);

    // The path of the file, or the colour, that `name` stands for. If there is none, says so and returns a
    // stand-in. Names declared in `scope` are among the suggestions.
    std::string resolve(World& world, TypeId type, std::string_view name, Span span, Scope* scope = nullptr);
    // The same, for a name under video/.
    std::string resolve_video(World& world, std::string_view name, Span span);
    bool has(const std::string& path) const { return files_.contains(path); }
    // Those that a resolved name may need, in the story's text.
    const std::vector<abi::Str>& files_of(World& world, const std::string& path);

    // The pictures at any depth under a folder, sorted, each with the rest of its path in NFC and with no extension.
    std::vector<std::pair<std::string_view, const std::string*>> pictures_under(std::string_view folder) const;
    void note_use(std::string_view file, Span span) { used_.try_emplace(file, span); }
    // An error, or a warning under --allow-missing-assets.
    static Diagnostic& report_absent(World& world, Span span, std::string message);

    std::vector<std::string> used() const;
    const std::map<std::string_view, Span>& first_uses() const { return used_; }

private:
    std::string find(World& world, std::string_view folder, std::string_view name, Span span, Scope* scope);
    std::vector<std::string_view> list_files(World& world, std::string_view path) const;
    std::vector<const std::string*> frames_in(std::string_view folder) const;
    void report_missing(World& world, std::string_view folder, const std::string& path, Span span, Scope* scope);

    // By path in NFC, with and without the extension.
    std::unordered_map<std::string, std::vector<const std::string*>> files_;
    std::unordered_map<std::string, std::string_view> by_lower_case_;  // Filled at the first miss.
    std::multimap<std::string, const std::string*, std::less<>> pictures_;
    std::map<std::string_view, Span> used_;
    std::unordered_map<std::string, std::vector<abi::Str>> listed_;
};

}  // namespace ssf::checking
