#include "runtime/sdl/stage/footage.h"

#include <cmath>

#include "runtime/value/stage_words.h"

namespace ssf::sdl {
namespace {

constexpr double kUsualFps = 12;

}  // namespace

void Footage::pass(std::int64_t elapsed_ms, bool running) {
    if (std::exchange(running_, running) && running) now_ms_ += elapsed_ms;
    for (auto& [key, one] : playheads_) {
        if (one.movie) one.movie->pass(elapsed_ms, running);
    }
}

std::optional<Shot> Footage::shoot(const Picture& picture, Speaking speaking, Point resolution) {
    acting_.begin_frame(now_ms_, std::move(speaking));
    resolution_ = resolution;
    ready_ = true;
    idle_.reset();
    film_ = nullptr;
    subtitle_ = {};
    // Behind a film they are kept, for when it ends.
    Shot shot{figures_of(picture.layers, false), figures_of(picture.old_layers, true), picture.blend,
              picture.mask.empty() || picture.mask[0] == '#' ? nullptr : fetch(picture.mask), picture.transition};
    if (picture.film) {
        idle_.reset();
        shot = {};
        shot.figures = film_figures(*picture.film);
    }
    std::erase_if(playheads_, [](const auto& one) { return !one.second.used; });
    for (auto& [key, one] : playheads_) one.used = false;
    signs_.sweep();
    return ready_ ? std::optional(std::move(shot)) : std::nullopt;
}

std::vector<Figure> Footage::film_figures(const Picture::Film& film) {
    Playhead& playhead = playhead_for({}, film.video, film.run, true);
    Figure figure;
    figure.sprite.fit = Sprite::Fit::contain;
    figure.cels = {{movie_frame(playhead, {film.video, false, true})}};
    film_ = playhead.movie.get();
    const std::int64_t now = film_->position_ms();
    for (const Picture::Subtitle& one : film.subtitles) {
        if (now >= one.from_ms && now < one.to_ms)
            subtitle_.marked += (subtitle_.empty() ? "" : "\n") + one.words.marked;
        // A still picture has no frames to wake for.
        if (now < one.to_ms) idle_ = sooner(idle_, (now < one.from_ms ? one.from_ms : one.to_ms) - now);
    }
    return {figure};
}

std::vector<Figure> Footage::figures_of(const std::vector<Picture::Layer>& layers, bool is_leaving) {
    std::vector<Figure> figures;
    figures.reserve(layers.size());
    for (const Picture::Layer& layer : layers) figures.push_back(figure_of(layer, is_leaving));
    return figures;
}

Figure Footage::figure_of(const Picture::Layer& layer, bool is_leaving) {
    Figure figure{layer.sprite};
    figure.groups = layer.groups;
    figure.sprite.brightness *= acting_.brightness(layer, idle_);
    if (layer.sprite.writing.size > 0) {
        figure.cels = {{signs_.get(layer, resolution_)}};
        return figure;
    }
    add_cels(layer, false, is_leaving, figure);
    figure.blend = std::clamp(layer.blend, 0.0, 1.0);
    if (figure.blend < 1) add_cels(layer, true, true, figure);
    if (layer.sprite.particles.count > 0 && !reduced_motion) {
        figure.ms = now_ms_;
        idle_ = 0;
    }
    return figure;
}

void Footage::add_cels(const Picture::Layer& layer, bool is_old, bool is_leaving, Figure& figure) {
    const std::string& name = is_old ? layer.old_image : layer.sprite.image;
    std::vector<Cel>& cels = is_old ? figure.old_cels : figure.cels;
    const Frames& frames = layer.sprite.frames;
    for (const Picture::Part& part : is_old ? layer.old_parts : layer.parts) {
        const bool shows = acting_.shows(layer, part.when, idle_);
        if (shows || !is_old) (shows ? cels : figure.spare).push_back({fetch(part.image)});
    }
    if (const auto& map = is_old ? layer.old_map : layer.map)
        return cels.push_back({.image = {}, .map = shot_of(*map)});
    if (name.empty() || is_figure(name) || is_map(name)) return;
    if (name[0] == '#') return cels.push_back({nullptr, parse_color(name).value_or(Color{0, 0, 0, 0})});
    if (is_video(name)) {
        Playhead& playhead =
            playhead_for(layer.sprite.name, name, layer.run, !is_leaving && (layer.run != 0 || !frames.loops));
        return cels.push_back({movie_frame(playhead, {name, frames.loops, false, !frames.loops && layer.run == 0})});
    }
    std::shared_ptr<Image> image = fetch(name);
    if (!image || (image->later.empty() && frames.columns * frames.rows == 1))
        return cels.push_back({std::move(image)});
    cels.push_back(
        frame_of(frames, std::move(image), playhead_for(layer.sprite.name, name, layer.run, !is_leaving), figure));
}

// All its pictures are asked for, so that none is waited for as it comes into view.
MapShot Footage::shot_of(const MapPicture& map) {
    MapShot shot{map.view(resolution_), parse_color(map.background()).value_or(kBlack)};
    std::vector<Point> sizes;
    for (const std::string_view name : map.images()) {
        const std::optional<Color> color = parse_color(name);
        const std::shared_ptr<Image> image = color ? nullptr : fetch(std::string(name));
        sizes.push_back(image ? image->size : Point{});
        shot.sources.push_back({image, color.value_or(Color{})});
    }
    MapPicture::Drawing drawing = map.draw(shot.view, sizes, now_ms_);
    shot.pieces = std::move(drawing.pieces);
    idle_ = sooner(idle_, drawing.still_for);
    return shot;
}

Cel Footage::frame_of(const Frames& frames, std::shared_ptr<Image> image, const Playhead& playhead, Figure& figure) {
    const std::int64_t cells = frames.columns * frames.rows;
    const std::int64_t count =
        cells > 1 ? std::min(frames.count > 0 ? frames.count : cells, cells) : std::ssize(image->later) + 1;
    const std::vector<std::int64_t>& ends = image->ends_ms;
    const bool is_timed = frames.fps == 0 && std::ssize(ends) == count && ends.back() > 0;
    const auto end_of = [&](std::int64_t frame) {
        return is_timed ? ends[static_cast<std::size_t>(frame)]
                        : std::llround(std::min(
                              static_cast<double>(frame + 1) * 1000 / (frames.fps > 0 ? frames.fps : kUsualFps), 1e15));
    };
    const std::int64_t length = std::max<std::int64_t>(end_of(count - 1), 1), age = now_ms_ - playhead.began_ms;
    // One that plays once is over by the time of a load.
    const std::int64_t time = frames.loops ? age % length : playhead.run == 0 ? length : age;
    std::int64_t frame = 0;
    while (frame < count - 1 && end_of(frame) <= time) ++frame;
    if (frames.loops || frame < count - 1) idle_ = sooner(idle_, end_of(frame) - time);
    if (cells > 1) return {std::move(image), {}, frame};
    figure.spare.push_back({image});
    for (const std::shared_ptr<Image>& one : image->later) figure.spare.push_back({one});
    return {frame == 0 ? image : image->later[static_cast<std::size_t>(frame - 1)]};
}

Footage::Playhead& Footage::playhead_for(const std::string& sprite, const std::string& image, std::int64_t run,
                                         bool may_restart) {
    Playhead& playhead = playheads_.try_emplace({sprite, image}, Playhead{run, now_ms_}).first->second;
    if (may_restart && playhead.run != run) playhead = {run, now_ms_};
    playhead.used = true;
    return playhead;
}

std::shared_ptr<Image> Footage::movie_frame(Playhead& playhead, const Movie::Order& order) {
    if (!playhead.movie) playhead.movie = Movie::open(order, means_);
    std::shared_ptr<Image> frame = playhead.movie->frame();
    ready_ = ready_ && frame;
    idle_ = sooner(idle_, playhead.movie->idle_ms());
    return frame;
}

std::shared_ptr<Image> Footage::fetch(const std::string& path) {
    std::shared_ptr<Image> image = images_.get(path);
    ready_ = ready_ && image;
    return image;
}

}  // namespace ssf::sdl
