#include <ssf/pacer.h>

#include <algorithm>
#include <utility>

#include "runtime/value/unicode.h"

namespace ssf {

void Pacer::update(std::int64_t elapsed_ms, bool presenting) {
    const auto number = [&] { return game_->pause() != nullptr ? game_->pause()->number : -1; };
    // A sleep that idle_ms() allowed is no long frame, unless input has moved the story on meanwhile.
    if (std::exchange(waited_at_, number()) != number()) waited_ms_ = granted_ms_ = 0;
    const std::int64_t ms = std::clamp<std::int64_t>(elapsed_ms, 0, granted_ms_ + kLongestFrameMs);
    const bool was_waiting = !game_->acting();
    game_->tick(ms);
    if (was_waiting) waited_ms_ += ms;
    const Pause* pause = game_->pause();
    if (presenting && pause != nullptr && pause->kind != Pause::Kind::choice) waited_ms_ = 0;

    if (mode_ == Mode::fast_forward) {
        fast_forward();
    } else if (const auto deadline = deadline_ms(); deadline && waited_ms_ >= *deadline) {
        if (!game_->time_out() && !presenting) game_->advance();
    }
    if (std::exchange(waited_at_, number()) != number()) waited_ms_ = 0;
    granted_ms_ = idle_ms().value_or(0);
}

void Pacer::fast_forward() {
    const auto stops = [&] {
        const Pause* pause = game_->pause();
        if (pause == nullptr) return false;
        const bool unread = !pause->read && pause->kind != Pause::Kind::blank;
        return pause->needs_decision() || pause->is_over() || (unread && !settings.skip_unread);
    };
    game_->rush();
    if (!game_->acting() && !stops() && game_->advance()) game_->rush();
    if (stops()) set_mode(Mode::manual);
}

void Pacer::click() {
    granted_ms_ = 0;
    if (mode_ == Mode::fast_forward) {
        set_mode(Mode::manual);
    } else if (game_->acting()) {
        game_->rush();
    } else {
        game_->advance();
    }
}

void Pacer::set_mode(Mode mode) {
    if (mode == mode_) return;
    const Pause* pause = game_->pause();
    if (pause == nullptr || pause->kind != Pause::Kind::choice) waited_ms_ = granted_ms_ = 0;
    mode_ = mode;
    game_->set_fast_forward(mode == Mode::fast_forward);
}

std::optional<std::int64_t> Pacer::deadline_ms() const {
    const Pause* pause = game_->pause();
    if (pause == nullptr || game_->acting()) return {};
    if (pause->timeout_ms >= 0) return pause->timeout_ms;
    if (mode_ != Mode::automatic || pause->needs_decision() || pause->is_over()) return {};
    const auto characters = static_cast<std::int64_t>(count_characters(pause->text.plain()));
    return settings.auto_delay_ms + settings.auto_ms_per_character * characters;
}

std::optional<std::int64_t> Pacer::left_ms() const {
    const auto deadline = deadline_ms();
    if (!deadline) return {};
    return std::max<std::int64_t>(0, *deadline - (game_->pause()->number == waited_at_ ? waited_ms_ : 0));
}

std::optional<std::int64_t> Pacer::idle_ms() const {
    if (mode_ == Mode::fast_forward) return 0;
    const auto change = game_->next_change();
    const auto left = left_ms();
    return change && left ? std::min(change, left) : std::max(change, left);
}

std::optional<std::int64_t> Pacer::time_left_ms() const {
    const Pause* pause = game_->pause();
    return pause != nullptr && pause->timeout_ms >= 0 ? left_ms() : std::nullopt;
}

}  // namespace ssf
