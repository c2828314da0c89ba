#include "tests/support/random_story.h"

#include <algorithm>
#include <stdexcept>

#include "tests/support/story_rules.h"

namespace ssf::testing {
namespace {

constexpr std::size_t kDeepestNesting = 3;

std::vector<std::string_view> split_at(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
        end = text.find(separator);
        pieces.push_back(text.substr(0, end));
    }
    return pieces;
}

bool is_list_rule(std::string_view line) {
    return line == "@main" || line == "@task" || line == "@still" || line == "@ambient" || line == "@option";
}

bool is_of_rule(const Production& production, std::string_view rule) {
    if (production.rules.find(rule) == std::string_view::npos) return false;
    const auto rules = split_at(production.rules, ' ');
    return std::find(rules.begin(), rules.end(), rule) != rules.end();
}

}  // namespace

RandomStory::RandomStory(std::uint64_t seed, StoryShape shape) : dice_(seed), shape_(shape) {
    root_.parts.push_back(statement(shared_pattern(), {1, 0, false, {}}));
    for (std::size_t scene = 0; scene < shape_.scenes; ++scene) {
        root_.parts.push_back(statement(scene_pattern(scene + 1 == shape_.scenes), {0, scene, true, {}}));
    }
}

std::string_view RandomStory::production(std::string_view rule, const Scope& scope) {
    using enum Production::Needs;
    std::vector<std::string_view> fitting;
    for (const Production& row : productions()) {
        const bool barred = (row.needs == room && scope.depth >= kDeepestNesting) ||
                            (row.needs == calls && !scope.may_call) || (row.needs == externs && !shape_.externs) ||
                            (row.needs == errors && !shape_.errors) || (row.needs == races && !shape_.races) ||
                            (row.needs == presses && !shape_.presses);
        if (!barred && is_of_rule(row, rule)) fitting.insert(fitting.end(), row.weight, row.pattern);
    }
    if (fitting.empty()) throw std::logic_error("no production fits @" + std::string(rule));
    const auto choices = split_at(dice_.pick(fitting), '|');
    return dice_.pick(choices);
}

std::string RandomStory::expand(std::string_view pattern, const Scope& scope, std::size_t id, std::size_t nesting) {
    const auto scene_name = [](std::size_t scene) { return std::string("place") += std::to_string(scene); };
    const auto fill = [&](std::string_view rule) -> std::string {
        if (rule == "id") return std::to_string(id);
        if (rule == "here") return scene_name(scope.scene);
        if (rule == "next") return scene_name(scope.scene + 1);
        if (rule == "earlier") return scene_name(dice_.below(scope.scene + 1));
        if (rule == "local") return scope.locals.empty() ? "c" : dice_.pick(scope.locals);
        return expand(production(rule, {nesting, scope.scene, scope.may_call, {}}), scope, id, nesting + 1);
    };
    std::string text;
    for (std::size_t at = pattern.find('@'); at != std::string_view::npos; at = pattern.find('@')) {
        text += pattern.substr(0, at);
        pattern.remove_prefix(at + 1);
        const std::string_view rule =
            pattern.substr(0, pattern.starts_with("id") ? 2 : pattern.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
        text += fill(rule);
        pattern.remove_prefix(rule.size());
    }
    return text.append(pattern);
}

RandomStory::Node RandomStory::statement(std::string_view pattern, Scope scope) {
    const std::size_t id = ++last_id_;
    Node node;
    for (const std::string_view line : split_at(pattern, '\n')) {
        if (is_list_rule(line)) {
            node.parts.push_back(list(line.substr(1), scope));
            continue;
        }
        const std::string text = expand(line, scope, id);
        for (const std::string_view piece : split_at(text, '\n')) node.parts.emplace_back().line = piece;
        if (line.starts_with("let n@id")) scope.locals.push_back(expand("n@id", scope, id));
    }
    return node;
}

RandomStory::Node RandomStory::list(std::string_view rule, Scope scope) {
    const bool options = rule == "option";
    const std::size_t count = options ? 2 + dice_.below(2) : scope.depth == 0 ? 4 + dice_.below(4) : 1 + dice_.below(2);
    if (!options) ++scope.depth;
    Node node{{}, std::string(rule), scope, {}};
    while (node.parts.size() < count) node.parts.push_back(statement(production(rule, scope), scope));
    return node;
}

void RandomStory::print(const Node& node, std::size_t& depth, std::string& out) {
    if (node.line.starts_with('}')) --depth;
    if (!node.line.empty()) out.append(4 * depth, ' ').append(node.line) += '\n';
    if (node.line.ends_with('{')) ++depth;
    for (const Node& part : node.parts) print(part, depth, out);
}

std::string RandomStory::text() const {
    std::string out;
    std::size_t depth = 0;
    print(root_, depth, out);
    return out;
}

void RandomStory::collect_lists(Node& node, std::vector<Node*>& lists) {
    // Once for each entry, so that every statement is as likely to be edited.
    if (!node.rule.empty()) lists.insert(lists.end(), node.parts.size(), &node);
    for (Node& part : node.parts) collect_lists(part, lists);
}

// Returns nothing if the change that it drew does not fit the list.
std::string RandomStory::edit_list(Node& list) {
    const std::size_t index = dice_.below(list.parts.size());
    const auto at = list.parts.begin() + static_cast<std::ptrdiff_t>(index);
    std::string& line = at->parts.front().line;
    const std::size_t label = std::min(line.find("\"L"), line.find("\"O"));
    const std::size_t change = dice_.below(6);
    if (change == 0) {
        list.parts.insert(at + (dice_.one_in(2) ? 1 : 0), statement(production(list.rule, list.scope), list.scope));
        return "insert";
    }
    if (change == 1 && list.parts.size() > 1) {
        list.parts.erase(at);
        return "delete";
    }
    if (change == 2 && index > 0) {
        std::iter_swap(at, at - 1);
        return "swap";
    }
    if (change == 3 && line.starts_with("if ") && line.ends_with('{')) {
        line = "if not (" + line.substr(3, line.size() - 5) + ") {";
        return "negate";
    }
    if (change == 4 && line.find(" += ") == 1) {
        line += " + 1";
        return "effect";
    }
    if (change == 5 && label != std::string::npos) {
        line.insert(line.find(' ', label), expand(" @word", list.scope, 0));
        return "reword";
    }
    return {};
}

std::string RandomStory::edit() {
    std::vector<Node*> lists;
    collect_lists(root_, lists);
    std::string name;
    while (name.empty()) name = edit_list(*dice_.pick(lists));
    return name;
}

void RandomStory::edit_harmlessly() {
    std::vector<Node*> lists;
    collect_lists(root_, lists);
    std::erase_if(lists, [](const Node* list) { return list->rule != "main" && list->rule != "option"; });
    Node& list = *dice_.pick(lists);
    const auto at = list.parts.begin() + static_cast<std::ptrdiff_t>(dice_.below(list.parts.size()));
    if (list.rule == "option") {
        std::rotate(list.parts.begin(), at, list.parts.end());
    } else if (at->parts.size() == 1 && at->parts[0].line.starts_with("\"L")) {
        // Anywhere but after a line, a new pause would let forks finish early.
        list.parts.insert(at + 1, statement("\"L@id @words\"", list.scope));
    }
}

}  // namespace ssf::testing
