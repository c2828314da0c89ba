#pragma once

// Seeded, well-typed stories that use most of the language. Compile them with missing assets allowed.
//
// Every line, pop-up and question starts with a label such as `L17` that no other has, and every option but Yes and No
// with one such as `O4`. Rewording keeps the label, so a test can tell where a game really is.
// Every prompt takes `go`, a screen that is run starts with three decisions, and every route can end.

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "tests/support/dice.h"

namespace ssf::testing {

struct StoryShape {
    std::size_t scenes = 3;  // About 50 lines each, after some that they share.
    bool errors = false;     // Some routes may end in a story error.
    bool externs = true;
    bool races = false;   // Many tasks wake close together.
    bool presses = true;  // A screen may offer a decision at any line.
};

class RandomStory {
public:
    explicit RandomStory(std::uint64_t seed, StoryShape shape = {});

    std::string text() const;
    // Makes one change of the sort that a patch does, and returns its name. The story stays well-typed.
    std::string edit();
    // May add a line or reorder options, neither of which changes where a route leads.
    void edit_harmlessly();

private:
    struct Scope {
        std::size_t depth = 0;
        std::size_t scene = 0;
        bool may_call = false;  // Shared actions and handlers do not, so nothing recurses.
        std::vector<std::string> locals;
    };
    // A line of text; or a list of what `rule` makes; or, with neither, the lines and lists of one statement.
    struct Node {
        std::string line;
        std::string rule;
        Scope scope;
        std::vector<Node> parts;
    };

    std::string_view production(std::string_view rule, const Scope& scope);
    std::string expand(std::string_view pattern, const Scope& scope, std::size_t id, std::size_t nesting = 0);
    Node statement(std::string_view pattern, Scope scope);
    Node list(std::string_view rule, Scope scope);
    std::string edit_list(Node& list);
    static void collect_lists(Node& node, std::vector<Node*>& lists);
    static void print(const Node& node, std::size_t& depth, std::string& out);

    Dice dice_;
    StoryShape shape_;
    std::size_t last_id_ = 0;
    Node root_;
};

}  // namespace ssf::testing
