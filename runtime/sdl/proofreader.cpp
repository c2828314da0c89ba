#include "runtime/sdl/proofreader.h"

#include <stdexcept>

#include "runtime/sdl/session.h"
#include "runtime/sdl/ui/canvas.h"
#include "runtime/sdl/words.h"
#include "runtime/value/unicode.h"

namespace ssf::sdl {
namespace {

// A button or a speaker's plate grows to hold its label, but one of more lines than this crowds out the rest.
constexpr std::size_t kMostLabelLines = 2;

}  // namespace

Proofreader::Proofreader(const abi::Story& story, const Options& options)
    : options_(options),
      game_(story),
      fonts_(files_, [this](const std::string& problem) { problems_.push_back(problem); }),
      type_(fonts_) {
    if (!game_.set_language(options.language)) {
        throw std::invalid_argument("the story has no translation into `" + options.language + '`');
    }
    if (auto problem = mount_assets(files_, options.assets, "")) problems_.push_back(std::move(*problem));
    files_.set_language(options.language);
    theme_ = load_theme(files_, game_, problems_);
    type_.set_language(MenuWords(game_).language());
    expect_fonts(theme_, fonts_);
    const Point resolution = resolution_of(game_);
    type_.reset(resolution.y / Canvas::size_for(resolution).y);
    screens_ = std::make_unique<ProofScreens>(game_, files_, type_, theme_, options.text_scale);
}

std::u32string Proofreader::missing_in(const TextLayout& layout) const {
    std::u32string missing = layout.missing;
    for (const TextLine& line : layout.lines) {
        for (const TextRun& run : line.runs) {
            if (!options_.own_fonts || fonts_.is_from_story(run.shaped.font)) continue;
            for (std::string_view rest = run.shaped.text; !rest.empty();) missing += take_character(rest);
        }
    }
    std::erase_if(missing, [](char32_t character) { return character == U' ' || character == U'\u200D'; });
    std::sort(missing.begin(), missing.end());
    missing.erase(std::unique(missing.begin(), missing.end()), missing.end());
    return missing;
}

Proofreader::Proof Proofreader::read(const Text& text, std::optional<Holder> holder) {
    type_.sweep();
    if (holder && !rooms_.contains(*holder)) rooms_[*holder] = screens_->room_of(*holder);
    const std::optional<ProofScreens::Room> room = holder ? rooms_[*holder] : std::nullopt;
    if (!room) return {.missing = missing_in(type_.layout(text.spans(), {theme_.fonts.text}))};
    const TextLayout& layout = type_.layout(text.spans(), room->style, room->size.x);
    const std::size_t lines = layout.lines.size();
    const bool is_label = holder == Holder::option || holder == Holder::speaker;
    const std::size_t fit = is_label ? kMostLabelLines : layout.page_end(0, room->size.y);
    return {lines, std::min(fit, lines), layout.width > room->size.x, missing_in(layout)};
}

std::u32string Proofreader::missing_in_menus() {
    const MenuWords words(game_);
    std::string text;
    for (const std::string& word : words.all()) text.append(word).append("\n");
    return missing_in(type_.layout(plain_spans(text), {theme_.fonts.menus}));
}

}  // namespace ssf::sdl
