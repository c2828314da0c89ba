#pragma once

#include "runtime/sdl/media/images.h"
#include "runtime/sdl/media/movie.h"
#include "runtime/sdl/stage/acting.h"
#include "runtime/sdl/stage/shot.h"
#include "runtime/sdl/stage/signwriter.h"

namespace ssf::sdl {

// Makes a Shot of a Picture. It keeps the time of all that moves by itself: frames, videos, particles and faces.
class Footage {
public:
    Footage(Images& images, Signwriter signs, Movie::Means means)
        : images_(images), signs_(std::move(signs)), means_(std::move(means)) {}

    void pass(std::int64_t elapsed_ms, bool running);
    // Nothing until all its files are decoded.
    std::optional<Shot> shoot(const Picture& picture, Speaking speaking, Point resolution);
    // Until the last shot is out of date.
    Delay idle_ms() const { return idle_; }
    // What `video` is playing, and its subtitle.
    const Movie* film() const { return film_; }
    const Text& subtitle() const { return subtitle_; }
    // Its videos are opened again, and its signs written again.
    void refresh() {
        playheads_.clear();
        film_ = nullptr;
        signs_.sweep();
    }

    bool reduced_motion = false;

private:
    // How far one sprite has got with one image.
    struct Playhead {
        std::int64_t run = 0, began_ms = 0;
        std::unique_ptr<Movie> movie{};
        bool used = true;
    };

    std::vector<Figure> figures_of(const std::vector<Picture::Layer>& layers, bool is_leaving);
    Figure figure_of(const Picture::Layer& layer, bool is_leaving);
    void add_cels(const Picture::Layer& layer, bool is_old, bool is_leaving, Figure& figure);
    MapShot shot_of(const MapPicture& map);
    Cel frame_of(const Frames& frames, std::shared_ptr<Image> image, const Playhead& playhead, Figure& figure);
    Playhead& playhead_for(const std::string& sprite, const std::string& image, std::int64_t run, bool may_restart);
    std::shared_ptr<Image> movie_frame(Playhead& playhead, const Movie::Order& order);
    std::shared_ptr<Image> fetch(const std::string& path);
    std::vector<Figure> film_figures(const Picture::Film& film);

    Images& images_;
    Signwriter signs_;
    Movie::Means means_;
    Acting acting_;
    std::map<std::pair<std::string, std::string>, Playhead> playheads_;
    std::int64_t now_ms_ = 0;
    Point resolution_;
    bool running_ = true, ready_ = true;
    Delay idle_;
    const Movie* film_ = nullptr;
    Text subtitle_;
};

}  // namespace ssf::sdl
