#include "tests/property/draft.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>

namespace ssf::testing {
namespace {

using Node = Draft::Node;
using NodeKind = Node::Kind;

constexpr std::array kStockLines = {"Hm.", "...", "I see.", "The rain goes on against the window.", "Well?"};
constexpr std::array kVocabulary = {"the",  "harbour", "light",  "was",    "still", "burning", "when",  "we",   "came",
                                    "down", "to",      "water",  "nobody", "spoke", "of",      "ferry", "that", "night",
                                    "her",  "father",  "kept",   "ledger", "small", "debts",   "stove", "why",  "you",
                                    "wait", "letter",  "better", "rope",   "glass", "salt",    "tide",  "fog",  "bell"};

void each_node(std::vector<Node>& list, const std::function<void(std::vector<Node>&, std::size_t)>& visit) {
    for (std::size_t at = 0; at < list.size(); ++at) {
        visit(list, at);
        each_node(list[at].body, visit);
    }
}

class DraftPrinter {
public:
    explicit DraftPrinter(const std::map<Draft::Id, std::size_t>& renames) : renames_(renames) {}

    Draft::Version made;

    void add(const std::string& text, Draft::Id id = 0) {
        made.text.append(text) += '\n';
        made.at_line[++line_] = id;
    }

    static std::string draw_name(Draft::Id id, std::size_t renames) { return fmt::format("d{}_{}", id, renames); }

    void block(const std::string& head, const Node& node, const std::string& tail = "}") {
        add(head + " {", node.id);
        Draft::Id run = 0;
        for (const Node& one : node.body) {
            run = one.kind != NodeKind::line ? 0 : run != 0 ? run : one.id;
            made.runs[one.id] = run;
            if (one.kind == NodeKind::option) made.options[{node.id, one.words}] = one.id;
            print(one);
        }
        add(tail);
    }

    void print(const Node& node) {
        made.words[node.id] = node.words;
        const std::string quoted = '"' + node.words + '"';
        switch (node.kind) {
            case NodeKind::line:
                return add(node.flag ? fmt::format("\"{} ${{trust + 1}}\"", node.words) : quoted, node.id);
            case NodeKind::effect:
                return add(fmt::format("{} += {}", node.words, node.amount));
            case NodeKind::draw:
                made.draws[node.id] = draw_name(node.id, renames_.at(node.id));
                return add(fmt::format("{} {} random(1, 1000000)", made.draws[node.id], node.flag ? "+=" : "="));
            case NodeKind::choice:
                return block(node.flag ? "choice " + quoted : "choice", node);
            case NodeKind::option:
                return block(quoted + (node.flag ? " once" : "") +
                                 (node.amount > 0 ? fmt::format(" if trust >= {}", node.amount) : ""),
                             node);
            case NodeKind::ask:
                return add("ask name " + quoted, node.id);
            case NodeKind::branch:
                return block(fmt::format("if trust % {} != 1", node.amount), node);
            case NodeKind::loop:
                add(fmt::format("let turn{} = 0", node.id));
                add(fmt::format("while turn{0} < {1} {{ turn{0} += 1; day += 1", node.id, node.amount));
                return block("if on", node, "} }");
            case NodeKind::call:
                return add(node.amount == 0 ? "remark " + quoted : fmt::format("part{}", node.amount));
            case NodeKind::local:
                return add(fmt::format("let mood{} = trust + {}", node.id, node.amount));
            case NodeKind::action:
                return block("action " + node.words, node);
        }
    }

private:
    const std::map<Draft::Id, std::size_t>& renames_;
    std::uint32_t line_ = 0;
};

}  // namespace

Draft::Draft(std::uint64_t seed) : dice_(seed) {
    for (const std::size_t length : {200 + dice_.below(150), std::size_t{40}})
        scenes_.push_back({NodeKind::action, ++last_id_, "come", 0, false, statements(length, 0)});
    actions_.push_back({NodeKind::action, ++last_id_, "look", 0, false, statements(3, 2)});
}

std::string Draft::sentence() {
    std::string made = dice_.pick(kVocabulary);
    for (std::size_t words = 3 + dice_.below(8); words > 0; --words) made.append(" ").append(dice_.pick(kVocabulary));
    return made;
}

std::string Draft::prose() { return dice_.one_in(3) ? dice_.pick(kStockLines) : sentence(); }

std::string Draft::label(const Node& choice) {
    for (;;) {
        std::string made = fmt::format("{} {}", dice_.pick(kVocabulary), dice_.pick(kVocabulary));
        // Two options that shared a word could trade wordings, and that would be more than a rewording.
        const auto shares = [&](const Node& other) {
            return other.words.find(made.substr(0, made.find(' '))) != std::string::npos ||
                   other.words.find(made.substr(made.find(' ') + 1)) != std::string::npos;
        };
        if (std::ranges::none_of(choice.body, shares)) return made;
    }
}

Node Draft::effect(bool its_own) {
    const Id id = ++last_id_;
    return {NodeKind::effect, id, its_own ? variables_.emplace_back(fmt::format("v{}", id)) : "trust",
            1 + dice_.below(3)};
}

// One that a patch adds does something that no other does. Else it would be the same question, by definition.
Node Draft::option(const Node& choice, std::size_t depth, bool is_new) {
    Node made{NodeKind::option,
              ++last_id_,
              label(choice),
              0,
              !choice.body.empty() && dice_.one_in(3),
              statements(dice_.below(4), depth + 1)};
    if (is_new || !dice_.one_in(3)) made.body.insert(made.body.begin(), effect(is_new || dice_.one_in(2)));
    return made;
}

Node Draft::choice(std::size_t depth, bool is_new) {
    Node made{NodeKind::choice, ++last_id_, sentence(), 0, is_new || dice_.one_in(2)};
    const bool yes_or_no = dice_.one_in(3);
    for (std::size_t at = 0, count = yes_or_no ? 2 : 2 + dice_.below(2); at < count; ++at) {
        made.body.push_back(option(made, depth, is_new));
        if (yes_or_no) made.body.back().words = at == 0 ? "Yes" : "No";
    }
    return made;
}

Node Draft::statement(std::size_t depth) {
    const std::size_t roll = dice_.below(100);
    if (roll < 6) return effect(dice_.one_in(2));
    if (roll < 10) {
        renames_[++last_id_] = 0;
        return {NodeKind::draw, last_id_, "", 0, dice_.one_in(2)};
    }
    if (roll < 12) return {NodeKind::call, ++last_id_, prose()};
    if (roll < 13) return {NodeKind::ask, ++last_id_, sentence()};
    if (roll < 14) return {NodeKind::local, ++last_id_, "", dice_.below(9)};
    if (roll < 20 && depth < 2) return choice(depth, false);
    if (roll < 23 && depth < 2)
        return {NodeKind::branch, ++last_id_, "", 2 + dice_.below(3), false, statements(1 + dice_.below(5), depth + 1)};
    if (roll < 25 && depth == 0) {
        Node loop{NodeKind::loop, ++last_id_, "", 3, false, statements(4, 1)};
        loop.body.insert(loop.body.begin() + 2, choice(1, false));
        return loop;
    }
    return {NodeKind::line, ++last_id_, prose(), 0, dice_.one_in(12)};
}

std::vector<Node> Draft::statements(std::size_t count, std::size_t depth) {
    std::vector<Node> made;
    while (made.size() < count) made.push_back(statement(depth));
    return made;
}

Draft::Version Draft::print() const {
    DraftPrinter printer(renames_);
    printer.add("var name = \"\"; var day = 0");
    for (const std::string& name : variables_) printer.add(fmt::format("var {} = 0", name));
    for (const auto& [id, renames] : renames_) {
        std::string was;
        for (std::size_t old = renames; old-- > 0;)
            was += (was.empty() ? " was " : ", ") + DraftPrinter::draw_name(id, old);
        printer.add(fmt::format("var {}{} = 0", DraftPrinter::draw_name(id, renames), was));
    }
    printer.add("action remark(words: text) { \"${words}\" }", SIZE_MAX);
    for (const Node& action : actions_) printer.print(action);
    printer.add("scene first {");
    printer.block("action come", scenes_[0], R"(add_dialog "look" "look" look on; add_dialog "go" "go" go on })");
    printer.add("action go { jump second } }");
    printer.add("scene second {");
    printer.block("action come", scenes_[1], "ending \"done\" } }");
    return std::move(printer.made);
}

void Draft::reword(Node& node, const Node* parent, std::size_t way, std::size_t percent) {
    const bool has_prose = node.kind != NodeKind::effect && node.kind != NodeKind::action && !node.words.empty();
    if (has_prose && dice_.below(100) < percent) {
        const std::size_t at = dice_.below(node.words.size());
        if (way == 0) node.words += '.';
        if (way == 1) node.words.insert(at, 1, 'x');
        if (way == 2)
            node.words = node.kind == NodeKind::option ? label(*parent)
                         : node.kind == NodeKind::line ? prose()
                                                       : sentence();
    }
    for (Node& one : node.body) reword(one, &node, way, percent);
}

std::string Draft::reword() {
    constexpr std::array kWays = {"a full stop", "a typo", "new words"};
    constexpr std::array<std::size_t, 4> kShares = {5, 20, 60, 100};
    const std::size_t way = std::min<std::size_t>(dice_.below(5), 2), percent = dice_.pick(kShares);
    for (std::vector<Node>* list : {&scenes_, &actions_}) {
        for (Node& one : *list) reword(one, nullptr, way, percent);
    }
    return fmt::format("{} in {}%", kWays[way], percent);
}

std::string Draft::edit() {
    std::vector<std::pair<std::vector<Node>*, std::size_t>> places;
    // Lines are most of a story, and the least of its edits' trouble.
    const bool wants_line = dice_.one_in(3);
    for (Node& scene : scenes_) {
        each_node(scene.body, [&](std::vector<Node>& list, std::size_t at) {
            if ((list[at].kind == NodeKind::line) == wants_line) places.emplace_back(&list, at);
        });
    }
    const auto [list, at] = dice_.pick(places);
    const Id id = (*list)[at].id;
    return fmt::format("{} at {}", edit(*list, at), id);
}

std::string Draft::edit(std::vector<Node>& list, std::size_t at) {
    Node& node = list[at];
    const auto here = list.begin() + static_cast<std::ptrdiff_t>(at);
    const std::size_t way = dice_.below(6);
    const auto done = [](const auto& /*result*/, const char* what) { return what; };
    if (node.kind == NodeKind::option) {
        const Node holder{NodeKind::choice, 0, "", 0, false, list};
        if (way == 0 && list.size() > 2) return done(list.erase(here), "option deleted");
        if (way == 1) return done(node = option(holder, 2, true), "option replaced");
        if (way == 2) return done(list.insert(here, option(holder, 2, true)), "option added");
        if (way == 3) return done(node.amount = 1000, "price rise");
        return done(std::rotate(list.begin(), list.begin() + 1, list.end()), "options reordered");
    }
    if (way == 0) return done(list.erase(here), "deleted");
    if (way == 1) return done(list.insert(here, choice(2, true)), "choice added");
    switch (node.kind) {
        case NodeKind::choice:
            return done(node = choice(2, true), "choice replaced");
        case NodeKind::draw:
            if (way == 2) return done(node.flag = true, "draw added to");
            if (way == 3) return done(++renames_[node.id], "draw renamed");
            break;
        case NodeKind::effect:
        case NodeKind::branch:
        case NodeKind::loop:
            return done(node.amount = node.amount % 4 + 2, "number changed");
        case NodeKind::line:
            if (way < 4) return done(list.insert(here, Node{NodeKind::line, ++last_id_, prose()}), "line added");
            if (way == 4 && std::ranges::count(kStockLines, node.words) == 0) {
                const Node moved = node;
                list.erase(here);
                return done(
                    list.insert(list.begin() + static_cast<std::ptrdiff_t>(dice_.below(list.size() + 1)), moved),
                    "line moved");
            }
            break;
        case NodeKind::option:
        case NodeKind::ask:
        case NodeKind::call:
        case NodeKind::local:
        case NodeKind::action:
            break;
    }
    const auto end =
        list.begin() + static_cast<std::ptrdiff_t>(std::min(list.size(), at + (node.kind == NodeKind::draw ? 1 : 12)));
    const Id id = ++last_id_;
    actions_.push_back({NodeKind::action, id, fmt::format("part{}", id), 0, false, {here, end}});
    return done(list.insert(list.erase(here, end), Node{NodeKind::call, ++last_id_, "", id}), "moved into an action");
}

}  // namespace ssf::testing
