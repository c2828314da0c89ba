#include "runtime/sdl/proof_screens.h"

#include "runtime/sdl/media/picture_files.h"
#include "runtime/sdl/session.h"
#include "runtime/sdl/ui/painter.h"
#include "runtime/sdl/ui/standard.h"
#include "runtime/sdl/view/records.h"

namespace ssf::sdl {
namespace {

constexpr int kSampleWords = 3000;

}  // namespace

ProofScreens::ProofScreens(Game& game, const AssetFiles& files, Typesetter& type, const Theme& theme, float text_scale)
    : Scribe(type, theme),
      game_(game),
      files_(files),
      theme_(theme),
      words_(game),
      text_scale_(text_scale),
      window_(Canvas::size_for(resolution_of(game))),
      host_(game, ssf_player_screens::story, *this),
      looks_(theme) {
    for (int word = 0; word < kSampleWords; ++word) sample_.marked += "i ";
    sample_spans_ = sample_.spans();
    core::ScreenHost::Sheet sheet{.name = "player_looks"};
    looks_.read(host_.make(sheet).tree);
}

core::Stored ProofScreens::ask(std::string_view func, const Arguments& arguments) {
    if (func == "current_theme") return theme_record(theme_, window_, text_scale_, "");
    const bool is_line = holder_ == Holder::box || holder_ == Holder::popup;
    if (func == "current_choice" && holder_ == Holder::option)
        return record(
            {{"shown", true}, {"options", list({record({{"number", std::int64_t{1}}, {"words", sample_}})})}});
    if (func != "current_line" || (!is_line && holder_ != Holder::speaker))
        return worded(func, arguments, words_, game_);
    return record({{"frame", holder_ == Holder::popup ? "popup" : "box"},
                   {is_line ? "words" : "speaker", sample_},
                   {is_line ? "has_words" : "has_speaker", true}});
}

Point ProofScreens::picture(const Element& element) {
    const std::string path = to_string(element.value);
    const auto [known, added] = picture_sizes_.try_emplace(path);
    if (const Surface read = added ? decode_picture(files_.read(path).value_or("")) : nullptr) {
        const float scale = window_.y / resolution_of(game_).y;
        known->second = {static_cast<float>(read->w) * scale, static_cast<float>(read->h) * scale};
    }
    return known->second;
}

Pane ProofScreens::lay_out(std::string screen) {
    core::ScreenHost::Sheet sheet{.name = std::move(screen)};
    Pane pane;
    pane.show(host_.make(sheet).tree, {window_, false, &looks_.defaults()}, *this);
    return pane;
}

std::optional<ProofScreens::Room> ProofScreens::room_of(Holder holder) {
    const bool is_line = holder == Holder::box || holder == Holder::popup;
    holder_ = holder;
    typed = is_line ? &sample_spans_ : nullptr;
    const Pane pane = lay_out("player_story");
    holder_.reset();
    typed = nullptr;
    for (std::size_t at = 0; at < pane.size(); ++at) {
        const Element& one = pane.element(at);
        const bool is_typed = is_line && one.kind == ElementKind::label && one.style.flag(Property::typed);
        if (pane.place(at).hidden || (!is_typed && one.text != sample_)) continue;
        const Rect room = inside(pane, pane.seen(at));
        return Room{text_style(pane.lettering(at), theme_, false), {room.w, room.h}};
    }
    return {};
}

std::vector<ProofScreens::Overflow> ProofScreens::overflows_in(std::string screen) {
    const Pane pane = lay_out(std::move(screen));
    std::vector<Overflow> found;
    for (std::size_t at = 1; at < pane.size(); ++at) {
        if (!pane.place(at).overflows) continue;
        found.push_back({pane.element(at).place, kElements[static_cast<std::size_t>(pane.element(at).kind)].name});
        at += pane.element(at).descendants;
    }
    return found;
}

}  // namespace ssf::sdl
