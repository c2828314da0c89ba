#include <ssf/player.h>

#include <algorithm>
#include <limits>

#include "runtime/headless/printing.h"
#include "runtime/value/limits.h"
#include "runtime/value/numbers.h"
#include "runtime/value/unicode.h"

namespace ssf {
namespace {

std::optional<std::size_t> find_option(const std::vector<Option>& options, std::string_view typed) {
    const auto number = typed.starts_with('+') ? std::nullopt : parse_int(typed);
    if (number && *number >= 1 && *number <= std::ssize(options)) return static_cast<std::size_t>(*number - 1);
    const std::string wanted = to_nfc(typed);
    for (std::size_t index = 0; index < options.size(); ++index) {
        std::string label;
        append_plain(label, options[index].label.marked);
        if (to_nfc(trim(label)) == wanted) return index;
    }
    return std::nullopt;
}

const ScreenTree* screen_being_run(const std::vector<ScreenTree>& screens) {
    const auto found = std::ranges::find_if(
        screens, [](const ScreenTree& one) { return one.use == ScreenTree::Use::run && one.active; });
    return found != screens.end() ? &*found : nullptr;
}

bool is_too_long(std::string_view line) {
    return line.size() > 4 * kLongestTypedLine || (is_utf8(line) && count_characters(line) > kLongestTypedLine);
}

}  // namespace

Player::Player(Game& game, const PlayerFlags& flags, Output output)
    : game_(&game), output_(std::move(output)), step_(flags.step), stage_(flags.stage) {
    game_->subscribe(*this);
    add_play_commands();
    add_screen_commands();
    add_inspection_commands();
}

Player::~Player() { game_->unsubscribe(*this); }

void Player::attach(Game& game) {
    game_->unsubscribe(*this);
    game_ = &game;
    game_->subscribe(*this);
}

void Player::resume() {
    if (!game_->started()) game_->start();
    advance_up_to(step_ ? 0 : std::numeric_limits<std::int64_t>::max());
}

void Player::advance_up_to(std::int64_t pauses) {
    const Game::PrintLine print_line = [this](std::string_view speaker, std::string_view text) {
        append_line(pending_, speaker, text);
    };
    for (std::int64_t passed = 0; !endless_; ++passed) {
        game_->finish_act();
        if (at_pause) {
            at_pause();
        } else {
            passed += game_->skim(std::min(pauses, kMostPausesUnattended) - passed, print_line);
            write_pending();
        }
        const Pause& pause = *game_->pause();
        if (passed == pauses || pause.needs_decision() || pause.is_over()) return;
        endless_ = passed == kMostPausesUnattended;
        if (!endless_) game_->advance();
    }
}

bool Player::enter(std::string_view line) {
    endless_ = false;
    if (is_too_long(line)) {
        print_error("the line is longer than " + std::to_string(kLongestTypedLine) + " characters");
    } else if (!is_utf8(line)) {
        print_error("the line is not UTF-8");
    } else if (line.starts_with(':') && !line.starts_with("::")) {
        run_command(line.substr(1));
    } else {
        if (line.starts_with(':')) line.remove_prefix(1);
        game_->finish_act();
        if (game_->pause()->is_over()) return false;
        if (!decide(*game_->pause(), line)) print("[no match]");
    }
    resume();
    return true;
}

bool Player::decide(const Pause& pause, std::string_view line) {
    if (pause.kind == Pause::Kind::choice) {
        line = trim(line);
        if (const auto option = find_option(pause.options, line)) return game_->choose(*option);
        // A number may be followed by a member of that option's group.
        const std::size_t space = line.find(' ');
        const auto option =
            space != std::string_view::npos ? find_option(pause.options, line.substr(0, space)) : std::nullopt;
        return option && game_->choose(*option, to_nfc(trim(line.substr(space))));
    }
    if (pause.kind == Pause::Kind::screen) {
        const std::vector<ScreenTree> screens = game_->screens();
        const ScreenTree* run = screen_being_run(screens);
        return run != nullptr && press(*run, trim(line));
    }
    const bool empty = trim(line).empty();
    if (!pause.needs_decision()) return empty && game_->advance();
    const bool ignorable = empty && pause.kind == Pause::Kind::prompt;
    return game_->type(line) || ignorable;
}

std::optional<std::string> Player::story_error() const {
    const std::optional<ScreenTree::Failure> found = failure();
    return found ? std::optional(place_text(found->place) + ": " + found->cause) : std::nullopt;
}

std::optional<ScreenTree::Failure> Player::failure() const {
    const Pause* pause = game_->pause();
    if (pause == nullptr) return std::nullopt;
    if (pause->kind == Pause::Kind::error) return {{pause->place, pause->name}};
    for (const ScreenTree& screen : game_->screens()) {
        if (screen.failure)
            return {{screen.failure->place.file.empty() ? pause->place : screen.failure->place, screen.failure->cause}};
    }
    if (!endless_) return std::nullopt;
    return {{pause->place, "the story passed " + std::to_string(kMostPausesUnattended) +
                               " pauses with no decision; is this an endless loop?"}};
}

void Player::print(std::string_view line) {
    append_on_one_line(pending_, line);
    pending_ += '\n';
    write_pending();
}

void Player::print_error(std::string_view message) { print(std::string("[error] ").append(message)); }

void Player::print_pause() {
    if (const Pause* pause = game_->pause()) on_pause(*pause);
}

void Player::print_loaded(std::string_view what, const LoadResult& result) {
    std::string line = std::string("[").append(what);
    if (result.outcome != LoadResult::Outcome::exact) line.append(" ").append(to_string(result.outcome));
    print(line + "]");
    for (const std::string& notice : result.notices) on_notice(notice);
    print_pause();
}

void Player::on_pause(const Pause& pause) {
    append_pause(pending_, pause);
    if (pause.kind == Pause::Kind::screen) {
        const std::vector<ScreenTree> screens = game_->screens();
        if (const ScreenTree* run = screen_being_run(screens)) append_screen(pending_, *run);
    }
    write_pending();
}

void Player::on_scene(std::string_view scene, bool /*by_goto*/) { print(std::string("# ").append(scene)); }

void Player::on_standing_text(const Text& text) { print("[text] " + text.plain()); }

void Player::on_command(const Command& command) {
    if (!stage_) return;
    append_command(pending_, command);
    write_pending();
}

void Player::on_notice(std::string_view message) {
    if (notices) notices(std::string("note: ").append(message) + "\n");
}

void Player::on_story_notice(const Text& text) { print("[notice] " + text.plain()); }

void Player::on_achievement(std::string_view id, const Text& /*name*/) {
    print(std::string("[achievement ").append(id) + "]");
}

void Player::write_pending() {
    if (!quiet_ && !pending_.empty()) output_(pending_);
    pending_.clear();
}

}  // namespace ssf
