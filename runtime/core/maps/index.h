#pragma once

#include "runtime/core/maps/terrain.h"

namespace ssf::core {

template <class Number>
float as_float(Number number) {
    return static_cast<float>(number);
}

// A terrain's pictures, sorted so that those in view are found without a look at the rest.
class MapIndex {
public:
    // An object that is shown, and has a picture.
    struct Thing {
        Word object = 0;
        Word image = kNone;  // Its sheet, or what replaces its tile.
        Word columns = 0;    // 0 if that is no sheet.
        float feet = 0;
    };

    MapIndex(const abi::Story& of_story, std::shared_ptr<const Terrain> of_terrain);

    const abi::Story& story;
    std::shared_ptr<const Terrain> terrain;
    std::vector<std::string_view> images;
    std::vector<Word> tile_images;
    std::vector<Thing> fixed;               // From the top down.
    std::vector<Thing> walkers;             // Those that are placed by their pose.
    float tile_reach = 0, fixed_reach = 0;  // The farthest that a picture lies from its cell, and from its feet.
    bool has_patrols = false;

private:
    Word number_of(std::string_view image);
    void add_tiles();
    void add_object(Word object, const MapChange& change);

    std::unordered_map<std::string_view, Word> numbers_;
    float farthest_nudge_ = 0;  // Of a tile's offset, as a share of its size.
};

}  // namespace ssf::core
