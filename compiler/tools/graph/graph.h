#pragma once

// A story's scenes, choices and endings as a map, and its words as a table.

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/ir/ir.h"

namespace ssf::graph {

// What a search of the story found.
struct Played {
    std::vector<bool> reached;  // For each op, then for each option.
    bool complete = false;
    std::map<std::string, std::size_t> route_words;  // Shown on the shortest route to each ending that was reached.
};

struct Map {
    struct Node {
        enum class Kind : std::uint8_t { scene, choice, ending };
        Kind kind = Kind::scene;
        std::vector<std::string> label;  // Its lines.
        bool reached = false;
    };
    struct Edge {
        std::size_t from = 0, to = 0;
        std::vector<std::string> label;
        bool reached = false;
    };
    std::vector<Node> nodes;
    std::vector<Edge> edges;
    bool sideways = false;
};

// These two need a story that was checked with its messages listed.
Map map_of(const ir::Story& story, const Played& played);
std::string word_table(const ir::Story& story, const Played& played);

// Only scenes and endings.
Map without_choices(const Map& map);

// What was not reached is dashed and red.
std::string to_dot(const Map& map);
std::string to_mermaid(const Map& map);
std::string to_json(const Map& map);
// One HTML file that shows a report and its map, given as the JSON that web/report reads.
std::string page_of(std::string_view json);

// Of marked text. A hole is a word, and so is each Chinese or Japanese character.
std::size_t count_words(std::string_view marked);
// The last is for the top level.
std::vector<std::size_t> words_by_scene(const ir::Story& story);

}  // namespace ssf::graph
