#pragma once

#include <ssf/game.h>

#include <string>
#include <vector>

#include "runtime/sdl/look.h"
#include "runtime/sdl/proof_screens.h"

namespace ssf::sdl {

// Lays text out as the window would, with no window, to find what will not fit or has no glyph.
class Proofreader {
public:
    using Holder = ProofScreens::Holder;

    struct Options {
        std::string assets;
        std::string language;
        float text_scale = 1;
        bool own_fonts = false;  // A character that only the system's fonts have counts as missing.
    };

    struct Proof {
        std::size_t lines = 0;
        std::size_t lines_that_fit = 0;
        bool too_wide = false;   // A reading, or one character, is wider than a line.
        std::u32string missing;  // Sorted, and each once.
    };

    // Throws std::invalid_argument if the story has no such language.
    Proofreader(const abi::Story& story, const Options& options);

    // What is wrong with the theme and the fonts.
    const std::vector<std::string>& problems() const { return problems_; }
    // With no holder, it is only looked at for glyphs.
    Proof read(const Text& text, std::optional<Holder> holder);
    ProofScreens& screens() { return *screens_; }
    // The characters of the menus that no font has.
    std::u32string missing_in_menus();

private:
    std::u32string missing_in(const TextLayout& layout) const;

    Options options_;
    Game game_;
    AssetFiles files_;
    Fonts fonts_;
    Typesetter type_;
    Theme theme_;
    std::vector<std::string> problems_;
    std::unique_ptr<ProofScreens> screens_;
    std::map<Holder, std::optional<ProofScreens::Room>> rooms_;
};

}  // namespace ssf::sdl
