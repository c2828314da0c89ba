#include "runtime/sdl/theme.h"

#include <cmath>

namespace ssf::sdl {
namespace {

// The web's accessibility guidelines ask this much of large text.
constexpr float kLeastContrast = 3;

float contrast(Color a, Color b) {
    const auto light = [](Color color) {
        const auto linear = [](float value) { return std::pow(value / 255, 2.2F); };
        return 0.05F + 0.2126F * linear(color.r) + 0.7152F * linear(color.g) + 0.0722F * linear(color.b);
    };
    return std::max(light(a), light(b)) / std::min(light(a), light(b));
}

}  // namespace

Color Theme::speaker_color(std::string_view written) const {
    Color color = high_contrast ? colors.accent : parse_color(written).value_or(colors.accent).opaque();
    for (int step = 0; step < 10 && contrast(color, colors.panel) < kLeastContrast; ++step) {
        color = color.mixed(colors.text, 0.15F);
    }
    return color;
}

void Theme::raise_contrast() {
    colors = {kWhite, {225, 225, 225}, {255, 230, 0}, kBlack, kBlack, kBlack, kBlack, kWhite, kBlack, kBlack};
    box.image = button.image = button.hover_image = "";
    title.shade = 1;
    high_contrast = true;
}

}  // namespace ssf::sdl
