#include "compiler/tools/import/renpy/look/figures.h"

#include <algorithm>

#include "compiler/tools/import/spelling.h"

namespace ssf::import::renpy::looks {
namespace {

// Without blanks, and with the names that its author chose left out.
void add_shape(const Line& line, std::string& shape) {
    constexpr std::string_view kKept = "def __init__ __call__ split for in if set update return";
    const auto is_letter = [](char byte) { return byte == '_' || ((byte | ' ') >= 'a' && (byte | ' ') <= 'z'); };
    if (line.text.starts_with('"') || line.text.starts_with('\'')) return;
    for (auto at = line.text.begin(); at != line.text.end();) {
        const auto end = is_letter(*at) ? std::find_if_not(at, line.text.end(), is_letter) : at + 1;
        const std::string_view token(at, end);
        if (is_letter(*at) ? is_among(token, kKept) : *at > ' ') shape += token;
        at = end;
    }
    shape += ';';
    for (const Line& inner : line.block) add_shape(inner, shape);
}

// Games copy this class from one another, under any name.
bool is_picker(const Line& line, std::string_view name) {
    Cursor cursor(line);
    if (!cursor.keyword("class") || cursor.word() != name) return false;
    std::string shape;
    for (const Line& inner : line.block) add_shape(inner, shape);
    return shape == "def__init__(,);.=[.split()forin];def__call__(,);=set();forin.;if[0]in;.update([1:]);return;";
}

struct Frames {
    const Asset* open = nullptr;
    const Asset *shut = nullptr, *now = nullptr;
    long open_ms = 0, shut_ms = 0;  // The longest wait on each.
    bool loops = false;

    bool add(const Step& step) {
        if (!step.traits.empty() || step.kind == Step::Kind::parallel) return false;
        if (!step.picture.empty()) now = step.picture.asset;
        if (now != open && shut == nullptr) shut = now;
        if (now == nullptr || (now != open && now != shut)) return false;
        long& ms = now == open ? open_ms : shut_ms;
        ms = std::max(ms, step.ms);
        loops = loops || step.times == 0;
        return std::ranges::all_of(step.steps, [&](const Step& inner) { return add(inner); });
    }
};

}  // namespace

std::optional<Picks> picks_of(const Studio& studio, const Expr& function) {
    const auto defines = [&](const Line* line) { return is_picker(*line, function.callee()); };
    const Expr* rows = function.kind == Expr::Kind::call ? function.argument(0) : nullptr;
    if (rows == nullptr || rows->kind != Expr::Kind::list || std::ranges::none_of(studio.python, defines)) return {};
    Picks picks;
    for (const Expr& row : rows->items) {
        const Words words = words_of(row.string().value_or(""));
        if (words.empty()) return {};
        Words& picked = picks[words[0]];
        picked.insert(picked.end(), words.begin() + 1, words.end());
    }
    return picks;
}

bool apply_picks(Figure& figure, const Picks& picks, const std::set<std::string>& defaults) {
    std::set<std::string> choosing, filled;
    bool is_exact = true;
    std::map<std::string, std::map<std::string, std::string>> rows;  // With the words for each group.
    for (const auto& [name, picked] : picks) {
        if (!figure.words.contains(name)) continue;
        if (!figure.groups.contains(name)) return false;
        choosing.insert(figure.groups[name]);
        for (const std::string& one : picked) {
            const auto group = figure.groups.find(one);
            const bool fits = group != figure.groups.end() && figure.usual.contains(group->second) &&
                              rows[name].try_emplace(group->second, figure.words[one]).second;
            if (fits) filled.insert(group->second);
            is_exact = is_exact && fits;
        }
    }
    if (choosing.size() != 1 || filled.contains(*choosing.begin())) return choosing.empty();
    for (const auto& [name, group] : figure.groups) {
        if (filled.contains(group)) figure.picked.insert(name);
        if (filled.contains(group) && defaults.contains(name)) is_exact = false;
        if (!choosing.contains(group)) continue;
        for (const std::string& other : filled) {
            figure.words[name] += rows[name].contains(other) ? rows[name][other] : " no_" + other;
            figure.words['-' + name] += ' ' + figure.usual[other];
        }
    }
    return is_exact;
}

const Asset* blink_of(const Displayable& displayable) {
    constexpr long kLongestShutMs = 500, kShortestOpenMs = 1000;
    Frames frames{displayable.picture.asset, nullptr, displayable.picture.asset};
    if (displayable.motions.size() != 1 || !frames.add(displayable.motions[0].steps)) return nullptr;
    const bool blinks = frames.shut_ms > 0 && frames.shut_ms <= kLongestShutMs && frames.open_ms >= kShortestOpenMs;
    return frames.loops && blinks ? frames.shut : nullptr;
}

Words worn_with(const Figure& figure, Words worn, const Words& attributes) {
    const auto group_of = [&](const std::string& name) {
        return figure.groups.contains(name) ? figure.groups.at(name) : ' ' + name;
    };
    for (const std::string& one : attributes) {
        const bool removes = one.starts_with('-');
        std::erase_if(worn, [&](const std::string& old) {
            return removes ? old == one.substr(1) : group_of(old) == group_of(one);
        });
        if (!removes) worn.push_back(one);
    }
    return worn;
}

std::string figure_with(const Figure& figure, const Words& attributes, Words& unknown) {
    std::string name = figure.name;
    for (const std::string& attribute : attributes) {
        const auto found = figure.words.find(attribute);
        found != figure.words.end() ? void(name += found->second) : unknown.push_back(attribute);
    }
    return literal(name);
}

std::string figure_afresh(const Figure& figure, const std::string& code, const Words& attributes) {
    std::map<std::string, std::string> rest = figure.usual;
    for (const std::string& one : attributes) {
        const auto group = figure.groups.find(one.starts_with('-') ? one.substr(1) : one);
        if (group != figure.groups.end()) rest.erase(group->second);
    }
    // An attribute may stand for those of other groups too.
    const std::string words = code.substr(0, code.size() - 1);
    for (const auto& [name, group] : figure.groups) {
        const Words own = words_of(figure.words.at(name));
        if (is_among("no_" + group, words) || (own.size() == 1 && is_among(own[0], words))) rest.erase(group);
    }
    std::string whole = words;
    for (const auto& group : rest) (whole += ' ') += group.second;
    return whole + '"';
}

}  // namespace ssf::import::renpy::looks
