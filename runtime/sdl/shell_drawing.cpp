// The part of Shell that draws.

#include "runtime/sdl/shell.h"

namespace ssf::sdl {
namespace {

constexpr std::int64_t kShortestFrameMs = 16;
// A shorter wait for pictures passes without a sign.
constexpr std::int64_t kLoadingSignMs = 400;

void draw_loading_sign(Ui& ui, std::int64_t waited_ms) {
    const std::string& text = ui.word("Loading…");
    const TextStyle style = ui.font(17).aligned(Align::centre);
    Rect sign = ui.canvas.bounds().inset(24, 24).take_top(52).take_right(ui.width_of(text, style) + 56);
    ui.panel(sign);
    const Rect track = sign.take_bottom(14).inset(18, 0).take_top(3);
    ui.label(sign, text, style, ui.theme.colors.text);
    ui.canvas.fill(track, ui.theme.colors.muted.faded(0.3F));
    const auto along = static_cast<float>(waited_ms % 1000) / 1000;
    ui.canvas.fill(Rect{track.x + track.w * (1.3F * along - 0.3F), track.y, track.w * 0.3F, track.h}.within(track),
                   ui.theme.colors.accent);
}

}  // namespace

void Shell::draw_screens(bool painting) {
    const Point resolution = session_.resolution();
    canvas_.begin(display_.viewport(resolution), resolution, type_.right_to_left() && words_.translated(), painting);
    if (canvas_.scale() != type_.scale()) {
        canvas_.forget_text();
        type_.reset(canvas_.scale());
    }
    Ui ui{canvas_, type_, images_, widgets_, theme_, words_, canvas_.bounds().h / resolution.y};
    std::size_t lowest = screens_.size() - 1;
    while (lowest > 0 && screens_[lowest]->see_through()) --lowest;
    if (lowest == 0) canvas_.picture(stage_.texture(), canvas_.bounds());
    for (std::size_t i = lowest; i < screens_.size(); ++i) {
        widgets_.begin(screens_[i]->focus);
        screens_[i]->draw(ui);
    }
    if (loading_since_ && now_ - *loading_since_ >= kLoadingSignMs) draw_loading_sign(ui, now_ - *loading_since_);
    if (overlay) overlay(ui);
    toasts_.draw(ui);
}

void Shell::lay_out() {
    follow_session();
    draw_screens(false);
    closed_.clear();
    widgets_.follow_pointer();
    TextField* field = screens_.back()->field();
    display_.set_text_field(field != nullptr ? std::optional(canvas_.to_window(field->cursor_box())) : std::nullopt);
    laid_out_ = true;
}

void Shell::draw_frame() {
    dirty_ = false;
    const auto began = static_cast<std::int64_t>(SDL_GetTicks64());
    const bool ready = stage_.show(screens_.front()->picture());
    loading_since_ = ready ? Delay() : loading_since_.value_or(now_);
    lay_out();
    const SDL_Rect viewport = display_.viewport(session_.resolution());
    stage_.render(session_.resolution(), {viewport.w, viewport.h});

    SDL_Renderer* renderer = display_.renderer();
    const Color bars = theme_.colors.letterbox;
    SDL_SetRenderDrawColor(renderer, bars.r, bars.g, bars.b, 255);
    SDL_RenderClear(renderer);
    draw_screens(true);
    SDL_RenderPresent(renderer);

    canvas_.end_frame();
    type_.sweep();
    images_.sweep(session_.expected("graphics/"));
    Delay idle = story_runs() ? screens_.front()->idle_ms() : Delay();
    if (textures_.sweep()) idle = 0;
    if (loading_since_) idle = std::max(*loading_since_ + kLoadingSignMs - now_, 3 * kShortestFrameMs);
    change_due_ = idle ? Delay(began + std::max(*idle, kShortestFrameMs)) : idle;
}

Surface Shell::thumbnail(int width) {
    if (game().acting()) game().finish_act();
    stage_.show(game().picture());
    const SDL_Rect viewport = display_.viewport(session_.resolution());
    stage_.render(session_.resolution(), {viewport.w, viewport.h});
    return stage_.thumbnail(width);
}

}  // namespace ssf::sdl
