#pragma once

// A long, repetitive story as a tree whose statements keep their identity through edits. The text shows none of that
// identity, so a test that knows which statement is on which line has an oracle that the loader cannot share.

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "tests/support/dice.h"

namespace ssf::testing {

class Draft {
public:
    using Id = std::size_t;
    struct Node {
        enum class Kind : std::uint8_t { line, effect, draw, choice, option, ask, branch, loop, call, local, action };
        Kind kind = Kind::line;
        Id id = 0;
        std::string words{};  // Prose; for an effect, its variable.
        std::size_t amount = 0;
        bool flag = false;  // `once`, `+=` for a draw, or a choice's own line.
        std::vector<Node> body{};
    };
    struct Version {
        std::string text;
        std::map<std::uint32_t, Id> at_line;
        std::map<Id, std::string> words;
        std::map<std::pair<Id, std::string>, Id> options;  // By choice and label.
        std::map<Id, Id> runs;                             // Lines with nothing else between have the same.
        std::map<Id, std::string> draws;                   // The variable that each is drawn into.
    };

    explicit Draft(std::uint64_t seed);

    Version print() const;
    // Each returns what it did.
    std::string reword();
    std::string edit();

private:
    std::string sentence();
    std::string prose();
    std::string label(const Node& choice);
    Node effect(bool its_own);
    Node option(const Node& choice, std::size_t depth, bool is_new);
    Node choice(std::size_t depth, bool is_new);
    Node statement(std::size_t depth);
    std::vector<Node> statements(std::size_t count, std::size_t depth);
    void reword(Node& node, const Node* parent, std::size_t way, std::size_t percent);
    std::string edit(std::vector<Node>& list, std::size_t at);

    Dice dice_;
    Id last_id_ = 0;
    std::vector<Node> scenes_, actions_;
    std::vector<std::string> variables_{"trust"};
    std::map<Id, std::size_t> renames_;  // For each draw, how often its variable was renamed.
};

}  // namespace ssf::testing
