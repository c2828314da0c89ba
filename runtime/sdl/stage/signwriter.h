#pragma once

#include <ssf/stage.h>

#include <map>

#include "runtime/sdl/text/typesetter.h"
#include "runtime/sdl/theme.h"
#include "runtime/sdl/ui/canvas.h"

namespace ssf::sdl {

// Makes a picture of a text sprite's words, as sharp as the window is.
class Signwriter {
public:
    Signwriter(Typesetter& type, Textures& textures, const Canvas& canvas, const Theme& theme)
        : type_(type), textures_(textures), canvas_(canvas), theme_(theme) {}

    std::shared_ptr<Image> get(const Picture::Layer& layer, Point resolution);
    // Frees what has not been asked for since the last call.
    void sweep() { unused_ = std::exchange(used_, {}); }

private:
    using Key = std::tuple<std::string, std::string, std::string, float, float, float>;

    Surface draw(const Spans& words, const TextStyle& style, float width, Color color);

    Typesetter& type_;
    Textures& textures_;
    const Canvas& canvas_;
    const Theme& theme_;
    std::map<Key, std::shared_ptr<Image>> used_, unused_;
};

}  // namespace ssf::sdl
