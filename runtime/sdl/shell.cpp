#include "runtime/sdl/shell.h"

#include <cstdio>

#include "runtime/sdl/look.h"
#include "runtime/sdl/media/picture_files.h"
#include "runtime/sdl/media/pixels.h"
#include "runtime/value/numbers.h"

namespace ssf::sdl {
namespace {

constexpr int kIconSide = 128;
constexpr double kMusicUnderVoice = 0.5;

std::int64_t clock_ms() { return static_cast<std::int64_t>(SDL_GetTicks64()); }

Report reporter(Shell& shell) {
    return [&shell](const std::string& problem) { shell.report(problem); };
}

// What the theme and the window take from the compiled story.
std::string look_settings(const Game& game) {
    std::string values(game.language_font(game.language()));
    for (const char* key : {"quest_name", "resolution", "font_name", "font_size", "language"}) {
        values.append("\n").append(game.setting(key));
    }
    return values;
}

}  // namespace

Shell::Shell(const abi::Story& story, const PlayerFlags& flags, const WindowOptions& options, const Platform* platform)
    : platform_(*platform),
      session_(story, flags, options),
      display_(session_.title(), session_.resolution(), platform_),
      files_(platform_.asset_fetch()),
      loader_(std::make_unique<Loader>([this] { display_.wake(); }, files_.fetch())),
      images_(display_.renderer(), files_, *loader_, reporter(*this)),
      textures_(display_.renderer(), *loader_),
      mixer_(
          files_, [this] { display_.wake(); }, reporter(*this)),
      sounds_(mixer_),
      music_(mixer_),
      fonts_(files_, reporter(*this)),
      type_(fonts_),
      canvas_(display_.renderer(), textures_),
      stage_(display_.renderer(), textures_),
      footage_(images_, {type_, textures_, canvas_, theme_}, {files_, mixer_, [this] { wake(); }, reporter(*this)}),
      kit_(canvas_, type_, images_, stage_, theme_),
      saves_(*this),
      ui_(*this, kit_, options.speech),
      touch_(ui_, [this](const Gesture& gesture) { act_on(gesture); }),
      now_(clock_ms()) {
    // The language decides the theme, and the theme the defaults for the rest.
    const std::string chosen = read_settings_file(game().storage());
    applied_ = settings_ = settings_from(chosen);
    fonts_.last_resort = std::bind_front(&Platform::last_font, platform);
    sounds_.voice_levels = &settings_.voices;
    kit_.files_of = [this](std::string_view image) { return game().files_of(image); };
    session_.connect(mixer_, sounds_, reporter(*this));
    if (const auto problem = mount_assets(files_, flags.assets, options.program)) report(*problem);
    if (flags.language.empty())
        session_.set_language(settings_.language ? *settings_.language : system_language(game()));
    session_.on_words = [this](const Text& words) { notify(words); };
    session_.on_won = [this](const Text& name) { notify(Text{words_("Achievement unlocked") + ": " + name.marked}); };
    load_look();
    applied_.full_screen = false;
    stored_ = settings_ = settings_from(chosen, theme_.defaults);
    follow_settings();
    if (!options.title_screen || !flags.start.empty()) start_game();
}

Shell::~Shell() { loader_.reset(); }

bool Shell::step(Delay longest) {
    display_.wait(sooner(sleep_time(), longest));
    const std::int64_t before = std::exchange(now_, clock_ms());
    if (loader_->finish()) {
        if (std::exchange(kit_.awaits_picture, false)) ui_.layers().touch();
        redraw();
    }
    if (toasts_.expire(now_)) {
        ui_.layers().touch_notices();
        redraw();
    }
    if (woken_.exchange(false)) {
        if (on_wake) on_wake();
        ui_.layers().touch();
        redraw();
    }
    // Time that passed before an input belongs to the pause before it.
    pass_time(now_ - before);
    update_sound();
    take_events();
    if (touch_.pass(now_)) redraw();
    if (!platform_.can_quit && std::exchange(quitting_, false)) leave_game();
    if (quitting_) {
        keep_all();
        return false;
    }
    if (dirty_) {
        draw_frame();
        if (++frames_drawn_ == 1) after_first_frame();
    }
    update_sound();
    const bool story_runs = ui_.layers().story_runs();
    // Once it is drawn, so that the save has a true thumbnail.
    if (session_.playing() && story_runs && !dirty_ && !loading() && !game().acting() &&
        session_.pacer().mode() != Pacer::Mode::fast_forward)
        saves_.autosave_if_due();
    const Pause* pause = session_.pause();
    const bool needs_player = !story_runs || (pause != nullptr && (pause->needs_decision() || pause->is_over()));
    display_.allow_screensaver(session_.playing() && !needs_player && session_.pacer().mode() != Pacer::Mode::manual);
    const bool unstored = settings_ != stored_ || session_.serial() != stored_serial_;
    if (unstored && !store_due_) store_due_ = now_ + platform_.store_after_ms;
    if (store_due_ && now_ >= *store_due_) store();
    return true;
}

Delay Shell::sleep_time() const {
    if (dirty_) return 0;
    const Delay due = sooner(sooner(change_due_, store_due_), sooner(toasts_.due(), touch_.due()));
    return due ? Delay(*due - clock_ms()) : due;
}

void Shell::keep_all() {
    saves_.autosave();
    store();
}

bool Shell::still() const {
    return !dirty_ && !change_due_ && !loader_->busy() && !opening_sounds() && !music_.fading();
}

void Shell::wake() {
    woken_ = true;
    display_.wake();
}

void Shell::pass_time(std::int64_t elapsed_ms) {
    footage_.pass(elapsed_ms, ui_.layers().story_runs() && !loading());
    const bool moved = ui_.pass(elapsed_ms, skip_held_, controls_.held());
    follow_settings();
    if (moved || dirty_ || (change_due_ && now_ >= *change_due_)) redraw();
}

void Shell::follow_settings() {
    Pacer::Settings& pace = session_.pacer().settings;
    const auto patient = [&](std::int64_t ms) {
        return static_cast<std::int64_t>(static_cast<double>(ms) * settings_.auto_patience());
    };
    pace = {patient(Pacer::Settings{}.auto_delay_ms), patient(Pacer::Settings{}.auto_ms_per_character),
            settings_.skip_unread};
    if (!ui_.narrator().turn(settings_.self_voicing)) {
        settings_.self_voicing = false;
        notify(words_("This system has no speech"));
    }
    footage_.reduced_motion = ui_.layers().reduced_motion = settings_.reduced_motion;
    const Settings before = std::exchange(applied_, settings_);
    if (before != settings_) {
        ui_.layers().touch_looks();
        redraw();
    }
    if (before.full_screen != settings_.full_screen) platform_.set_full_screen(display_, settings_.full_screen);
    if (look_language_ != game().language()) {
        reload_assets();
    } else if (before.high_contrast != settings_.high_contrast) {
        load_look();
    }
}

void Shell::load_look() {
    look_language_ = game().language();
    files_.set_language(look_language_);
    words_ = MenuWords(game());
    std::vector<std::string> problems;
    theme_ = load_theme(files_, game(), problems);
    for (const std::string& problem : problems) report(problem);
    if (settings_.high_contrast) theme_.raise_contrast();
    canvas_.forget_text();
    kit_.forget_text();
    type_.set_language(words_.language());
    ui_.layers().story_mirrored = type_.right_to_left();
    ui_.layers().menus_mirrored = type_.right_to_left() && words_.translated();
    expect_fonts(theme_, fonts_);
    SDL_SetWindowTitle(display_.window(), translated_name(game(), session_.title()).c_str());
    ui_.layers().touch_looks();
    redraw();
}

LoadResult Shell::reload(const abi::Story& story, std::string_view save) {
    const std::string look = look_settings(game());
    LoadResult result = session_.reload(story, save);
    // Fonts are slow to open, and most edits leave them alone.
    if (look_settings(game()) != look) load_look();
    words_ = MenuWords(game());
    ui_.layers().forget_story();
    redraw();
    return result;
}

void Shell::reload_assets() {
    load_look();
    images_.refresh();
    footage_.refresh();
    kit_.forget_pictures();
    mixer_.refresh();
}

void Shell::update_sound() {
    // Opening the device can be slow, so the first frame goes before it.
    if (frames_drawn_ == 0) return;
    const bool playing = session_.playing();
    const bool skipping = session_.pacer().mode() == Pacer::Mode::fast_forward;
    // The turn in which skipping stops may have passed over lines too.
    const bool skipped = std::exchange(sound_skipped_, skipping) || skipping;
    const bool jumped = session_.take_jump() || skipped;
    const Music title_music{theme_.title.music, 1, 600};
    const Music& music = playing ? game().music() : title_music;
    mixer_.follow(music.channels);
    const Music track{ui_.layers().track(), 1, 300};
    music_.follow(track.audio.empty() ? music : track, jumped);
    sounds_.follow(playing ? game().loops() : std::vector<Sound>());
    if (jumped) mixer_.finish_fades();
    mixer_.update(settings_.volumes, parse_float(game().setting("music_under_voice")).value_or(kMusicUnderVoice));
}

void Shell::after_first_frame() {
    display_.start_gamepads();
    const std::string path(game().setting("icon"));
    if (path.empty() || !platform_.has_window_frame) return;
    loader_->add(
        [this, path]() -> Loader::Finish {
            const Surface whole = decode_picture(files_.read(path).value_or(""));
            const std::shared_ptr<SDL_Surface> icon = whole ? fitted(*whole, kIconSide) : nullptr;
            return [this, icon] {
                if (icon) SDL_SetWindowIcon(display_.window(), icon.get());
            };
        },
        false);
}

void Shell::store() {
    store_due_.reset();
    stored_serial_ = session_.serial();
    try {
        if (std::exchange(stored_, settings_) != settings_) write_settings(settings_, game().storage());
        game().flush();
    } catch (const SaveError& error) {
        report(words_("Could not save") + ": " + error.what());
    }
}

void Shell::start_game() {
    ui_.layers().drop_menus();
    saves_.begin_sitting();
    session_.start();
}

void Shell::leave_game() {
    redraw();
    if (!session_.aside()) {
        saves_.autosave();
        session_.leave();
        return ui_.layers().drop_menus();
    }
    ui_.layers().bring_menus_back();
    try {
        session_.end_aside();
    } catch (const SaveError& error) {
        ui_.tell(words_("Could not load"), error.what());
    }
}

void Shell::play_aside(const std::string& scene, bool alone) {
    saves_.autosave();
    const bool is_first = !session_.aside();
    try {
        session_.play_aside(scene, alone);
    } catch (const std::invalid_argument& error) {
        return report(error.what());
    }
    is_first ? ui_.layers().put_menus_away() : ui_.layers().close_menus();
}

void Shell::notify(Text message) {
    toasts_.add(std::move(message), clock_ms());
    ui_.layers().touch_notices();
    redraw();
}

void Shell::report(const std::string& problem) {
    if (!reported_.insert(problem).second) return;
    std::fprintf(stderr, "warning: %s\n", problem.c_str());
    notify(problem);
}

}  // namespace ssf::sdl
