#include "tests/support/snapshot.h"

#include <fmt/core.h>

#include "runtime/headless/printing.h"

namespace ssf::testing {

std::string snapshot(const Game& game) {
    const Pause& pause = *game.pause();
    std::string text =
        fmt::format("pause {} in {} at {} {}\n", pause.number, game.scene(), place_text(pause.place), pause.name);
    append_pause(text, pause);
    for (const std::string& line : game.describe()) text.append(line) += '\n';
    // From the structures too, so that nothing rests on what describe() chooses to print.
    const Stage& stage = game.stage();
    for (const Sprite& one : stage.sprites) {
        text += fmt::format("{} {} {} {} {} {} {} {} {} {} {}\n", one.name, one.image, one.parent, one.x, one.y,
                            one.width, one.scale, one.alpha, one.rotate, one.z, one.swing[1].amplitude);
    }
    for (const Sound& loop : stage.loops) text += fmt::format("{} {} {}\n", loop.audio, loop.channel, loop.volume);
    const Music& music = game.music();
    for (const MusicTrack& one : music.tracks())
        text += fmt::format("{} {} {} {}\n", music.number, one.audio, one.loops, one.loop_points.start);
    for (const ChannelVolume& one : music.channels)
        text += fmt::format("{} {} {} {}\n", one.channel, one.volume, one.fade_ms, one.ease);
    return text + fmt::format("{} {} {} {} {} {} {}\n", stage.camera_x, stage.camera_y, stage.nvl, stage.text_box,
                              game.music().audio, game.music().volume, game.standing_text().plain());
}

}  // namespace ssf::testing
