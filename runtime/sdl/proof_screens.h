#pragma once

#include "runtime/core/host/screen_host.h"
#include "runtime/sdl/ui/looks.h"
#include "runtime/sdl/ui/scribe.h"
#include "runtime/sdl/words.h"

namespace ssf::sdl {

// Lays screens out as the window would, with no window.
class ProofScreens : private core::PlayerView, private Scribe {
public:
    enum class Holder : std::uint8_t { box, popup, option, speaker };
    struct Room {
        TextStyle style;
        Point size;
    };
    struct Overflow {
        Place place;
        std::string_view element;
    };

    ProofScreens(Game& game, const AssetFiles& files, Typesetter& type, const Theme& theme, float text_scale);

    // The most room that the player's screens give such a text. Nothing if they do not show it.
    std::optional<Room> room_of(Holder holder);
    // In a screen of the story's, as it is when the story begins.
    std::vector<Overflow> overflows_in(std::string screen);

private:
    core::Stored ask(std::string_view func, const Arguments& arguments) override;
    Point picture(const Element& element) override;
    Pane lay_out(std::string screen);

    Game& game_;
    const AssetFiles& files_;
    const Theme& theme_;
    MenuWords words_;
    float text_scale_;
    Point window_;
    core::ScreenHost host_;
    Looks looks_;
    std::optional<Holder> holder_;
    Text sample_;  // More than any holder has room for.
    Spans sample_spans_;
    std::map<std::string, Point> picture_sizes_;
};

}  // namespace ssf::sdl
