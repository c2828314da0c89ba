// The part of Shell that draws.

#include "runtime/sdl/shell.h"
#include "runtime/value/stage_words.h"

namespace ssf::sdl {
namespace {

constexpr std::int64_t kShortestFrameMs = 16;
// A shorter wait for pictures passes without a sign.
constexpr std::int64_t kLoadingSignMs = 400;
// Under a finger a unit is at least this many points, unless that leaves the window too few of them.
constexpr float kPointsForThumbs = 0.8F, kFewestUnits = 440;

}  // namespace

std::int64_t Shell::long_loading_ms() const {
    const std::int64_t waited = now_ - loading_since_.value_or(now_);
    return waited >= kLoadingSignMs ? waited : 0;
}

void Shell::fit_canvas() {
    const Point resolution = session_.resolution();
    const Rect before = canvas_.bounds(), window = display_.pixels();
    const float for_thumbs =
        std::min(kPointsForThumbs * display_.to_pixels({1, 1}).x, std::min(window.w, window.h) / kFewestUnits);
    canvas_.fit(window, resolution, is_touched() ? for_thumbs : 0);
    kit_.art_scale = Canvas::size_for(resolution).y / resolution.y;
    if (canvas_.scale() == type_.scale() && canvas_.bounds().w == before.w && canvas_.bounds().h == before.h) return;
    canvas_.forget_text();
    kit_.forget_text();
    type_.reset(canvas_.scale());
    ui_.layers().touch_looks();
}

void Shell::lay_out() {
    fit_canvas();
    ui_.lay_out();
    const std::optional<Rect> cursor = ui_.input().cursor();
    display_.set_text_field(cursor ? std::optional(canvas_.to_window(*cursor)) : std::nullopt);
    laid_out_ = true;
}

bool Shell::show(const Picture& picture) {
    fit_canvas();
    std::optional<Shot> shot = footage_.shoot(picture, ui_.speaking(), session_.resolution());
    if (!shot) return false;
    stage_.show(*std::move(shot));
    return true;
}

void Shell::render_stage() {
    const SDL_Rect box = canvas_.to_window(canvas_.stage());
    stage_.render(session_.resolution(), {std::max(box.w, 1), std::max(box.h, 1)});
}

void Shell::draw_frame() {
    dirty_ = false;
    const auto began = static_cast<std::int64_t>(SDL_GetTicks64());
    const bool ready = show(ui_.picture());
    ui_.layers().set_film(footage_.film() != nullptr, footage_.subtitle());
    if (loading_since_) ui_.layers().touch_notices();
    loading_since_ = ready ? Delay() : loading_since_.value_or(now_);
    lay_out();
    render_stage();

    SDL_Renderer* renderer = display_.renderer();
    const Color bars = theme_.colors.letterbox;
    SDL_SetRenderDrawColor(renderer, bars.r, bars.g, bars.b, 255);
    SDL_RenderClear(renderer);
    canvas_.begin_frame(settings_.reduced_motion ? Delay() : now_);
    ui_.paint();
    SDL_RenderPresent(renderer);

    canvas_.end_frame();
    type_.sweep();
    images_.sweep(
        session_.expected([](std::string_view path) { return !path.starts_with("audio/") && !is_video(path); }));
    Delay idle = sooner(ui_.idle_ms(), ui_.layers().story_runs() ? footage_.idle_ms() : Delay());
    if (textures_.sweep() || canvas_.has_moving_text()) idle = 0;
    if (loading_since_) idle = std::max(*loading_since_ + kLoadingSignMs - now_, 3 * kShortestFrameMs);
    change_due_ = idle ? Delay(began + std::max(*idle, kShortestFrameMs)) : idle;
}

Surface Shell::thumbnail(int width) {
    if (game().acting()) game().finish_act();
    show(game().picture());
    render_stage();
    return stage_.thumbnail(width);
}

}  // namespace ssf::sdl
