#include "runtime/sdl/session.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <random>

#include "runtime/value/numbers.h"

namespace ssf::sdl {
namespace {

constexpr std::size_t kFilesAhead = 12;
constexpr std::size_t kScenesAhead = 4;

std::string game_name(const WindowOptions& options) {
    if (!options.name.empty()) return options.name;
    const std::string file = options.program.substr(options.program.find_last_of("/\\") + 1);
    return file.ends_with(".exe") ? file.substr(0, file.size() - 4) : file;
}

// The user's data folder for this story.
std::string saves_folder(const abi::Story& story, const WindowOptions& options) {
    const Game game(story);
    std::string name(game.setting("story_id"));
    if (name.empty()) name = game.setting("quest_name");
    if (name.empty()) name = game_name(options);
    for (char& c : name) {
        if (static_cast<unsigned char>(c) < ' ' || std::string_view("/\\:*?\"<>|.").find(c) != std::string::npos)
            c = '_';
    }
#ifndef _WIN32
    // XDG says that an empty one counts as unset, but SDL would take it for the root.
    if (const char* data = SDL_getenv("XDG_DATA_HOME"); data != nullptr && *data == '\0') unsetenv("XDG_DATA_HOME");
#endif
    const SdlString folder(SDL_GetPrefPath("ssf", name.empty() ? "story" : name.c_str()));
    return folder ? folder.get() : "";
}

GameOptions window_game_options(const abi::Story& story, const PlayerFlags& flags, const WindowOptions& window) {
    GameOptions options = game_options(flags);
    if (!options.storage) options.storage = window.storage;
    if (options.storage) return options;
    const std::string folder = saves_folder(story, window);
    if (!folder.empty()) options.storage = folder_storage(folder);
    return options;
}

}  // namespace

Point resolution_of(const Game& game) {
    const std::string_view text = game.setting("resolution");
    const std::size_t cross = text.find('x');
    if (cross == std::string_view::npos) return {1920, 1080};
    return {static_cast<float>(parse_int(text.substr(0, cross)).value_or(1920)),
            static_cast<float>(parse_int(text.substr(cross + 1)).value_or(1080))};
}

std::string story_error_text(const Pause& pause) {
    return std::string(pause.place.file) + ":" + std::to_string(pause.place.line) + ": " + pause.name;
}

Session::Session(const abi::Story& story, const PlayerFlags& flags, const WindowOptions& options)
    : story_(&story),
      flags_(flags),
      window_(options),
      options_(window_game_options(story, flags, options)),
      game_(make_game(story)),
      pacer_(game_) {
    read_manifest();
}

Session::~Session() { game_.unsubscribe(*this); }

void Session::connect(Mixer& mixer, Sounds& sounds, Report report) {
    mixer_ = &mixer;
    sounds_ = &sounds;
    report_ = std::move(report);
    if (!options_.storage) report_("there is no folder for saves, so they will be lost; name one with --saves");
    game_.subscribe(*this);
}

Game Session::make_game(const abi::Story& story, const std::optional<Aside>& aside) const {
    GameOptions options = options_;
    if (aside)
        std::tie(options.start_scene, options.aside, options.one_scene) = std::tuple(aside->scene, true, aside->alone);
    Game game(story, options);
    game.animate();
    if (window_.setup) window_.setup(game);
    return game;
}

Game Session::next_game(const abi::Story& story, const std::optional<Aside>& aside) {
    game_.flush();
    Game game = make_game(story, aside);
    game.set_language(game_.language());
    return game;
}

void Session::take(Game game) {
    game_ = std::move(game);
    game_.subscribe(*this);
}

void Session::read_manifest() {
    title_ = game_.setting("quest_name");
    if (title_.empty()) title_ = game_name(window_);
    resolution_ = resolution_of(game_);
}

std::string_view Session::start_scene() const {
    return flags_.start.empty() ? std::string_view(story_->text + story_->scenes[story_->header.start_scene].name)
                                : flags_.start;
}

void Session::start() {
    if (std::exchange(aside_, {})) take(next_game(*story_, {}));
    pacer_.set_mode(Pacer::Mode::manual);
    game_.force_draws(flags_.random);
    game_.start(flags_.seed ? *flags_.seed : std::random_device()());
}

void Session::leave() {
    pacer_.set_mode(Pacer::Mode::manual);
    sounds_->drop_passing_sounds();
    playing_ = false;
    ++serial_;
}

void Session::play_aside(const std::string& scene, bool alone) {
    Aside next{scene, alone, aside_ ? aside_->waiting : playing_ ? game_.save_to_bytes() : ""};
    take(next_game(*story_, next));
    aside_ = std::move(next);
    game_.start(flags_.seed ? *flags_.seed : std::random_device()());
}

void Session::end_aside() {
    const std::optional<Aside> ended = std::exchange(aside_, {});
    take(next_game(*story_, {}));
    leave();
    if (ended && !ended->waiting.empty()) game_.reload_from_bytes(ended->waiting);
}

LoadResult Session::load(const std::string& slot) {
    if (!aside_) return game_.load(slot);
    Game fresh = next_game(*story_, {});
    LoadResult result = fresh.load(slot);
    aside_.reset();
    take(std::move(fresh));
    on_restore();
    return result;
}

LoadResult Session::reload(const abi::Story& story, std::string_view save) {
    const std::string bytes = playing_ && save.empty() ? game_.save_to_bytes() : std::string(save);
    Game fresh = next_game(story, aside_);
    LoadResult result = playing_ ? fresh.reload_from_bytes(bytes) : LoadResult{};
    take(std::move(fresh));
    story_ = &story;
    planned_scene_.reset();
    read_manifest();
    playing_ ? on_restore() : void(++serial_);
    return result;
}

void Session::set_language(const std::string& code) {
    game_.set_language(code);
    restored_ = true;
    ++serial_;
}

std::optional<Pause> Session::prompt_after_this() {
    const Pause* pause = game_.pause();
    if (!has_dialogs() || pause == nullptr || pause->needs_decision() || pause->is_over()) return {};
    std::optional<Pause> next = game_.peek();
    return next && next->kind == Pause::Kind::prompt ? next : std::nullopt;
}

void Session::plan_ahead() {
    const std::string scene(playing_ ? game_.scene() : start_scene());
    if (planned_scene_ != scene) {
        planned_scene_ = scene;
        planned_serial_.reset();
        const auto own = game_.assets_of(scene);
        scene_assets_.assign(own.begin(), own.end());
        picture_reached_ = 0;
        later_assets_.clear();
        std::vector<std::string_view> next_scenes = game_.scenes_after(scene);
        next_scenes.resize(std::min(next_scenes.size(), kScenesAhead));
        for (const std::string_view next : next_scenes) {
            std::vector<std::string_view> assets = game_.assets_of(next);
            assets.resize(std::min(assets.size(), kFilesAhead));
            later_assets_.insert(later_assets_.end(), assets.begin(), assets.end());
        }
    }
    if (std::exchange(planned_serial_, serial_) == serial_ || !playing_) return;
    // A scene lists its files in the order written, so the background shows how far it has got.
    if (const Sprite* background = game_.stage().find(kBackground)) {
        const auto found = std::find(scene_assets_.begin(), scene_assets_.end(), background->image);
        if (found != scene_assets_.end()) picture_reached_ = static_cast<std::size_t>(found - scene_assets_.begin());
    }
}

std::vector<std::string> Session::expected(bool (*is_wanted)(std::string_view path)) {
    plan_ahead();
    std::vector<std::string> paths;
    const auto add = [&](const std::vector<std::string>& assets, std::size_t from, std::size_t most) {
        for (std::size_t i = from; i < assets.size() && paths.size() < most; ++i) {
            if (is_wanted(assets[i])) paths.push_back(assets[i]);
        }
    };
    add(scene_assets_, picture_reached_, kFilesAhead);
    add(later_assets_, 0, 2 * kFilesAhead);
    return paths;
}

void Session::on_pause(const Pause& pause) {
    ++serial_;
    restored_ = false;
    if (pause.kind == Pause::Kind::error) std::fprintf(stderr, "%s\n", story_error_text(pause).c_str());
    if (pause.has_line && !pause.extends) last_speaker_ = pause.character;
    // A line's voice runs on into its choice or its `extend`.
    if (!pause.voice.empty() || (!pause.extends && (pause.has_line || !pause.needs_decision()))) {
        sounds_->speak(pause.voice, pause.extends ? last_speaker_ : pause.character);
    }
}

void Session::on_scene(std::string_view scene, bool by_goto) {
    const std::string left = std::exchange(sound_scene_, std::string(scene));
    if (by_goto) sounds_->swap_scenes(left, sound_scene_);
}

// Not only at each frame, so that a volume can be set and then faded from there.
void Session::on_command(const Command& /*command*/) { mixer_->follow(game_.music().channels); }

void Session::on_sound(const Sound& sound) { sounds_->play(sound); }

void Session::on_stop_sound(std::string_view channel) { sounds_->stop(channel, 0); }

void Session::on_fade_sound(std::string_view channel, std::int64_t ms) { sounds_->stop(channel, ms); }

void Session::on_restore() {
    ++serial_;
    playing_ = restored_ = true;
    // A new game has no pause yet, and its first music is to fade in as written.
    jumped_ = game_.pause() != nullptr;
    sound_scene_ = game_.scene();
    sounds_->drop_passing_sounds();
    pacer_.set_mode(Pacer::Mode::manual);
}

void Session::on_notice(std::string_view message) { report_(std::string(message)); }

}  // namespace ssf::sdl
