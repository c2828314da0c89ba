#pragma once

// A Picture at one instant, with its files decoded and its frames chosen. Equal shots draw the same.

#include <ssf/map_picture.h>
#include <ssf/stage.h>

#include "runtime/sdl/media/image.h"

namespace ssf::sdl {

// What is in view of a map.
struct MapShot {
    struct Source {
        std::shared_ptr<Image> image;  // Null for a colour.
        Color color{};

        bool operator==(const Source&) const = default;
    };
    Rect view;
    Color background;
    std::vector<Source> sources{};
    std::vector<MapPiece> pieces{};

    bool operator==(const MapShot&) const = default;
};

struct Cel {
    std::shared_ptr<Image> image;  // Null for a colour or a map, which are as large as the screen.
    Color color{};
    std::int64_t cell = 0;  // Of a sheet.
    std::optional<MapShot> map{};

    bool operator==(const Cel&) const = default;
};

struct Figure {
    Sprite sprite;
    std::vector<Cel> cels{}, old_cels{};  // Back to front.
    double blend = 1;
    std::vector<Picture::Group> groups{};
    std::int64_t ms = 0;       // How long its particles have drifted.
    std::vector<Cel> spare{};  // Those that it will show at another moment.

    bool operator==(const Figure&) const = default;
};

struct Shot {
    std::vector<Figure> figures, old_figures;
    double blend = 1;
    std::shared_ptr<Image> mask;
    std::string transition;

    bool operator==(const Shot&) const = default;
};

}  // namespace ssf::sdl
