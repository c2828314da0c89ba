#include "compiler/tools/import/spelling.h"

#include <algorithm>

#include "compiler/ast/builtins.h"
#include "compiler/parse/characters.h"
#include "compiler/parse/library.h"
#include "compiler/tools/import/imported.h"
#include "runtime/value/pieces.h"
#include "runtime/value/unicode.h"

namespace ssf::import {
namespace {

std::unordered_set<std::string_view> reserved_names() {
    std::unordered_set<std::string_view> names = {"float", "bool", "string",     "text", "image",     "audio", "list",
                                                  "set",   "map",  "first_come", "come", "unmatched", "init"};
    for (const ast::BuiltinInfo& keyword : ast::kKeywords) names.insert(keyword.name);
    for (const ast::BuiltinInfo& func : ast::kBuiltinFuncs) names.insert(func.name);
    // Each of the library's declarations starts a line with its keyword. Parsing them would take far longer.
    for (const parsing::LibraryFile& file : parsing::library_files()) {
        for (std::string_view rest = file.text; !rest.empty();) {
            std::string_view line = take_piece(rest, '\n');
            const std::size_t space = line.find(' ');
            if (space == std::string_view::npos || !ast::find_builtin(ast::kKeywords, line.substr(0, space))) continue;
            line.remove_prefix(space + 1);
            names.insert(line.substr(0, line.find_first_of(" (:")));
        }
    }
    return names;
}

// Whether it is a keyword, a built-in func or type, or a name that the library declares.
bool is_reserved(std::string_view name) {
    static const std::unordered_set<std::string_view> kNames = reserved_names();
    return kNames.contains(name);
}

std::string valid_name(std::string_view wanted) {
    std::string name;
    while (!wanted.empty()) {
        const parsing::Character next = parsing::first_character(wanted);
        const bool fits = parsing::continues_name(next.code);
        if (name.empty() && fits && !parsing::starts_name(next.code)) name += '_';
        name += fits ? wanted.substr(0, next.size) : "_";
        wanted.remove_prefix(next.size);
    }
    return name.empty() ? "unnamed" : parsing::normalized(name);
}

}  // namespace

std::string script_from(std::string_view bytes, const std::string& name) {
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
    std::string text;
    text.reserve(bytes.size());
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        if (bytes[at] == '\r' && at + 1 < bytes.size() && bytes[at + 1] == '\n') continue;
        text += bytes[at] == '\r' ? '\n' : bytes[at];
    }
    if (is_utf8(text) && text.find('\0') == std::string::npos) return text;
    std::uint32_t number = 1;
    for (std::string_view rest = text; !rest.empty(); ++number) {
        const std::string_view line = take_piece(rest, '\n');
        if (!is_utf8(line) || line.find('\0') != std::string_view::npos) break;
    }
    throw BadInput(name, number, "this is not UTF-8 text; save the file as UTF-8");
}

std::string escaped(std::string_view words) {
    std::string inside;
    for (std::size_t at = 0; at < words.size(); ++at) {
        const char byte = words[at];
        const bool may_open_value = byte == '$' && (at + 1 == words.size() || words[at + 1] == '{');
        if (byte == '\n' || byte == '\r') {
            inside += "\\n";
            continue;
        }
        if (byte == '"' || byte == '\\' || byte == '[' || may_open_value) inside += '\\';
        inside += byte;
    }
    return inside;
}

std::string literal(std::string_view words) { return '"' + escaped(words) + '"'; }

const std::string& Names::of(const std::string& foreign) {
    const auto [entry, is_new] = given_.try_emplace(foreign);
    if (is_new) entry->second = fresh(foreign);
    return entry->second;
}

std::string Names::fresh(std::string_view wanted) {
    std::string stem = valid_name(wanted);
    if (is_reserved(stem)) stem += '_';
    if (taken_.insert(stem).second) return stem;
    if (!stem.ends_with('_')) stem += '_';
    std::size_t& number = last_number_.try_emplace(stem, 1).first->second;
    while (true) {
        std::string name = stem + std::to_string(++number);
        if (taken_.insert(name).second) return name;
    }
}

}  // namespace ssf::import
