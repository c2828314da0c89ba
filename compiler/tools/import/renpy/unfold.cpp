#include "compiler/tools/import/renpy/unfold.h"

#include <algorithm>
#include <iterator>
#include <set>

#include "compiler/tools/import/renpy/python.h"

namespace ssf::import::renpy {
namespace {

using Words = std::set<std::string, std::less<>>;

bool is_compound(std::string_view word) {
    return word == "if" || word == "elif" || word == "else" || word == "for" || word == "while" || word == "def";
}

void add_parts(Line line, std::string_view prefix, std::vector<Line>& lines) {
    const std::string text = line.text;
    std::vector<std::size_t> ends = find_outside(text, ';');
    line.text.resize(ends.empty() ? text.size() : ends[0]);
    const Line first = part_of(line, "");
    lines.push_back(std::move(line));
    ends.push_back(text.size());
    for (std::size_t at = 1; at < ends.size(); ++at) {
        Line part = part_of(first, std::string_view(text).substr(ends[at - 1] + 1, ends[at] - ends[at - 1] - 1));
        if (part.text.empty()) continue;
        part.text.insert(0, prefix);
        lines.push_back(std::move(part));
    }
}

// x = renpy.call_screen("a")  =>  renpy.call_screen("a"); x = _return
void part_screen_call(Line& line, std::string_view prefix) {
    Cursor in(line);
    in.symbol("$");
    const std::string name(in.dotted_name());
    if (name.empty() || !in.symbol("=")) return;
    const std::size_t start = in.position();
    if (in.dotted_name() != "renpy.call_screen" || !in.parenthesised() || !in.at_end()) return;
    line.text = std::string(prefix) + line.text.substr(line.text.find('r', start)) + "; " + name + " = _return";
}

bool stores_literal(const Line& line) {
    Cursor in(line);
    const auto value = !line.colon && !in.word().empty() && in.symbol("=") ? parse_python(in.rest()) : std::nullopt;
    return value && value->items.empty() && value->kind != Expr::Kind::name;
}

// init python in shop: coins = 2  =>  init: define shop.coins = 2
void name_store(Line& line) {
    const std::size_t at = line.text.find(" python in ");
    if (at == std::string::npos || !opens_python(line) || !std::ranges::all_of(line.block, stores_literal)) return;
    const std::string store(Cursor(std::string_view(line.text).substr(line.text.find(" in ") + 4)).dotted_name());
    for (Line& inner : line.block) inner.text.insert(0, "define " + store + '.');
    line.text.resize(at);
}

void unfold_python(std::vector<Line>& lines, bool in_python) {
    std::vector<Line> unfolded;
    unfolded.reserve(lines.size());
    for (Line& line : lines) {
        if (!in_python) name_store(line);
        const bool folded = in_python && !line.colon && is_compound(Cursor(line).peek_word());
        if (const auto colons = folded ? find_outside(line.text, ':') : std::vector<std::size_t>(); !colons.empty()) {
            add_parts(part_of(line, std::string_view(line.text).substr(colons[0] + 1)), "", line.block);
            line.text.resize(colons[0]);
            line.colon = true;
        } else {
            unfold_python(line.block, in_python || opens_python(line));
        }
        if (!line.colon && (in_python || line.text.starts_with('$'))) {
            part_screen_call(line, in_python ? "" : "$ ");
            add_parts(std::move(line), in_python ? "" : "$ ", unfolded);
        } else {
            unfolded.push_back(std::move(line));
        }
    }
    lines = std::move(unfolded);
}

// The statements that the game registers with `block="script"`.
void find_wrappers(const std::vector<Line>& lines, Words& words) {
    for (const Line& line : lines) {
        find_wrappers(line.block, words);
        const auto call = line.text.starts_with("renpy.register_statement") ? parse_python(line.text) : std::nullopt;
        const Expr* name = call ? call->argument(0, "name") : nullptr;
        const Expr* block = call ? call->keyword("block") : nullptr;
        if (name != nullptr && block != nullptr && block->text.starts_with("script")) words.insert(name->text);
    }
}

void unwrap(std::vector<Line>& lines, const Words& wrappers) {
    std::vector<Line> unwrapped;
    for (Line& line : lines) {
        if (!opens_python(line)) unwrap(line.block, wrappers);
        std::vector<Line> inner;
        if (line.colon && wrappers.contains(Cursor(line).word())) inner.swap(line.block);
        unwrapped.push_back(std::move(line));
        std::ranges::move(inner, std::back_inserter(unwrapped));
    }
    lines = std::move(unwrapped);
}

}  // namespace

Line part_of(const Line& line, std::string_view text) {
    return {line.file, line.number, std::string(Cursor(text).rest()), false, false, {}, {}};
}

bool opens_python(const Line& line) {
    Cursor in(line);
    if (in.keyword("init")) {
        in.symbol("-");
        if (in.peek_word() != "python") in.word();
    }
    return line.colon && in.keyword("python");
}

void unfold(std::vector<Script>& scripts) {
    Words wrappers;
    for (Script& script : scripts) {
        unfold_python(script.lines, false);
        find_wrappers(script.lines, wrappers);
    }
    if (wrappers.empty()) return;
    for (Script& script : scripts) unwrap(script.lines, wrappers);
}

}  // namespace ssf::import::renpy
