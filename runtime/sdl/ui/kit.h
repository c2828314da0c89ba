#pragma once

#include <map>

#include "runtime/sdl/media/images.h"
#include "runtime/sdl/stage/stage_view.h"
#include "runtime/sdl/ui/canvas.h"
#include "runtime/sdl/ui/looks.h"
#include "runtime/sdl/ui/scribe.h"

namespace ssf::sdl {

// What the path of one of `symbol`'s pictures starts with.
inline constexpr std::string_view kSymbolPrefix = "symbol:";

// What screens are measured and drawn with in a window.
class Kit : public Scribe {
public:
    Kit(Canvas& on, Typesetter& typesetter, Images& images, StageView& view, const Theme& theme)
        : Scribe(typesetter, theme), canvas(on), type(typesetter), stage(view), looks(theme), images_(images) {
        canvas.find_image = [this](std::string_view path) { return image(path); };
        canvas.link_color = [&theme] { return theme.colors.accent; };
    }

    Point picture(const Element& element) override;
    std::optional<Rect> sprite(std::string_view name) override;

    // Null until it is ready, and for a colour or a symbol. For a layered character, its rearmost layer.
    std::shared_ptr<Image> image(std::string_view path, bool small = false);
    // Those in front of that one.
    std::vector<std::shared_ptr<Image>> more_layers(std::string_view path, bool small);
    // Gives a path to a picture that is in no file of the story's, such as a save's thumbnail.
    std::string lend(std::string_view bytes);
    void forget_pictures() { sizes_.clear(); }

    Canvas& canvas;
    Typesetter& type;
    StageView& stage;
    Looks looks;
    std::function<std::vector<std::string>(std::string_view image)> files_of;
    float art_scale = 1;  // Units to a pixel of the story's resolution.
    // Set when a size that was asked for will change: that of a picture still being read, or of a sprite.
    bool awaits_picture = false, follows_stage = false;

private:
    Images& images_;
    std::map<std::string, Point> sizes_;
    std::map<std::string, std::shared_ptr<Image>, std::less<>> lent_;
};

}  // namespace ssf::sdl
