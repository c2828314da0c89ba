#pragma once

// Layered characters: what their folders hold, and which attributes a name such as "anna coat sad" sets.

#include <map>
#include <optional>
#include <span>

#include "compiler/check/world.h"

namespace ssf::checking {

struct Figure {
    struct Layer {
        ast::Name name;
        const ast::Expr* follows = nullptr;
        std::vector<ast::Name> defaults{};
        bool many = false;
        abi::Layer::When when = abi::Layer::always;
    };
    // As in abi::Layer.
    struct Row {
        std::size_t layer;
        std::string slot, attribute, needs;
        std::string_view file;
        bool is_default;
    };
    // What a word sets one slot to.
    struct Change {
        std::size_t row;
        bool removes;
    };

    std::vector<Layer> layers;
    std::vector<Row> rows;
    std::map<std::string, std::vector<Change>, std::less<>> words;
    bool is_whole = true;  // Otherwise files are missing, so an unknown word may be no mistake.
};

// Null for a character with no layers.
const Figure* figure_of(World& world, RunSymbol& character);
// The image of the character with those attributes.
std::string figure_with(World& world, RunSymbol& character, std::span<const ast::Name> words);
// The same, if the name starts with a layered character's.
std::optional<std::string> figure_named(World& world, std::string_view name, Span span);
// The files that such an image is likely to show.
std::vector<std::string_view> files_of_figure(World& world, std::string_view image);
// Adds the character's rows to the story's table of layers.
void list_layers(World& world, RunSymbol& character, abi::Character& row);

}  // namespace ssf::checking
