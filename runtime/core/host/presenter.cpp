#include "runtime/core/host/presenter.h"

#include <utility>

#include "runtime/core/host/view.h"
#include "runtime/core/machine/words.h"

namespace ssf::core {
namespace {

bool can_be_read(Pause::Kind kind) {
    switch (kind) {
        case Pause::Kind::line:
        case Pause::Kind::blank:
        case Pause::Kind::popup:
        case Pause::Kind::choice:
        case Pause::Kind::ask:
            return true;
        case Pause::Kind::prompt:
        case Pause::Kind::external:
        case Pause::Kind::end:
        case Pause::Kind::error:
        case Pause::Kind::screen:
            break;
    }
    return false;
}

}  // namespace

void Presenter::animate() {
    if (screen) return;
    const auto failed = [this](Word op, std::string_view cause) {
        const Place place = program_.place(op);
        tell(&Listener::on_notice,
             std::string(place.file) + ':' + std::to_string(place.line) + ": " + std::string(cause));
    };
    screen = Screen::make(program_, state_,
                          {[this](const Call& call, const Cue& cue) { perform(call, cue, true); }, failed});
}

void Presenter::view() {
    view_pause(program_, state_, pause_);
    if (fast_forward) pause_.voice.clear();
    if (!can_be_read(state_.pause)) return;
    const std::vector<Frame>& frames = state_.main().frames;
    pause_.read =
        persistent_.mark_read(frames.empty() ? program_.action_of(state_.op) : frames.back().action, state_.op);
}

void Presenter::refresh_pause(bool read) {
    if (!state_.paused()) return;
    view();
    pause_.read = read;
}

void Presenter::restored() {
    commands.cut_short();
    if (screen) screen->reset();
    if (state_.paused()) view();
    tell(&Listener::on_restore);
    tell_notices();
}

void Presenter::tell_notices() {
    for (const std::string& notice : std::exchange(persistent_.notices, {})) tell(&Listener::on_notice, notice);
}

void Presenter::paused() {
    if (screen) screen->forget_subtitles();
    view();
    // The game tells of that one itself, unless the host answers at once.
    if (state_.pause == Pause::Kind::external && funcs.has(awaited_func(program_, state_))) return;
    if (state_.pause == Pause::Kind::end && state_.leaving != kNone) {
        persistent_.see_ending(pause_.name);
        persistent_.sync();
        tell_notices();
        tell(&Listener::on_ending, pause_.name);
    }
    tell(&Listener::on_pause, pause_);
}

void Presenter::entered(bool by_goto) {
    if (screen) screen->enter(by_goto);
    tell(&Listener::on_scene, program_.str(program_.story.scenes[state_.scene].name), by_goto);
}

void Presenter::commanded(const Call& call, Cue& cue) {
    if (screen) screen->follow(call);
    if (screen && cue.walk) screen->follow_walk(*cue.walk, call.ms);
    if (!cue.gallery_picture.empty()) persistent_.see_picture(cue.gallery_picture);
    if (cue.standing_text) {
        Text text;
        render(program_, state_.scenery.standing_text, &state_, text.marked);
        tell(&Listener::on_standing_text, text);
    } else if (cue.notice) {
        Text text;
        render(program_, *cue.notice, &state_, text.marked);
        cue.achievement.empty() ? tell(&Listener::on_story_notice, text)
                                : tell(&Listener::on_achievement, cue.achievement, text);
    } else if (!listeners.empty()) {
        tell(&Listener::on_command, view_command(program_, call));
    }
    perform(call, cue, false);
}

void Presenter::perform(const Call& call, const Cue& cue, bool ambient) {
    if (cue.stop_channel && cue.stop_ms > 0) {
        tell(&Listener::on_fade_sound, *cue.stop_channel, cue.stop_ms);
    } else if (cue.stop_channel) {
        tell(&Listener::on_stop_sound, *cue.stop_channel);
    }
    if (cue.sound && !fast_forward) tell(&Listener::on_sound, *cue.sound);
    if (commands.has(call.command))
        commands.start(call.command, view_arguments(program_, call), call.ms, ambient, fast_forward);
}

void Presenter::pass(std::int64_t ms, bool rushed) {
    commands.pass(ms, rushed);
    if (screen && !rushed) screen->pass(ms);
}

std::optional<std::int64_t> Presenter::next_change() const {
    if (commands.any_running()) return 0;
    return screen ? screen->next_change() : std::nullopt;
}

void Presenter::reskinned(std::string_view sprite, std::string_view image) {
    if (screen) screen->reskin(sprite, image);
}

void Presenter::spawned(const Spawn& spawn) {
    if (screen) screen->spawn(spawn);
}

void Presenter::killed(std::string_view name) {
    if (screen) screen->kill(name);
}

void Presenter::dissolve_began() {
    if (screen) screen->begin_dissolve();
}

void Presenter::dissolve_ended(const Dissolve& how) {
    if (screen) screen->end_dissolve(how);
}

}  // namespace ssf::core
