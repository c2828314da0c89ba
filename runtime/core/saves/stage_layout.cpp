// How a save holds the stage. A new property is one more field, with a tag that its record has never used.

#include "runtime/core/saves/stage_layout.h"

#include "runtime/core/stage/sprite_numbers.h"
#include "runtime/value/limits.h"

namespace ssf::core {
namespace {

void transfer(Archive::Fields& fields, unsigned tag, LoopPoints& points) {
    fields.integer(tag, points.start, LoopPoints::kFromFile, INT64_MAX, LoopPoints::kFromFile);
    fields.integer(tag + 1, points.end, LoopPoints::kFromFile, INT64_MAX, LoopPoints::kFromFile);
}

void transfer(Archive::Fields& fields, unsigned tag, Swing& swing) {
    fields.real(tag, swing.amplitude);
    fields.integer(tag + 1, swing.ms, 0, kLongestWaitMs);
    fields.flag(tag + 2, swing.loops);
}

void transfer(Archive::Fields& fields, unsigned tag, Frames& frames) {
    fields.real(tag, frames.fps);
    fields.integer(tag + 1, frames.columns, 1, INT16_MAX, 1);
    fields.integer(tag + 2, frames.rows, 1, INT16_MAX, 1);
    fields.integer(tag + 3, frames.count, 0, INT32_MAX);
    fields.flag(tag + 4, frames.loops, true);
}

void transfer(Archive::Fields& fields, unsigned tag, Particles& particles) {
    fields.integer(tag, particles.count, 0, Particles::kMost);
    for (double* one :
         {&particles.dx, &particles.dy, &particles.size, &particles.tail, &particles.sway, &particles.spin})
        fields.real(++tag, *one);
}

void transfer(Archive& archive, Sprite& sprite) {
    constexpr std::int64_t kHighestZ = std::int64_t{1} << 40U;
    constexpr std::array kFits = {Sprite::Fit::natural, Sprite::Fit::cover, Sprite::Fit::width, Sprite::Fit::contain,
                                  Sprite::Fit::fill};
    Archive::Fields fields(archive);
    fields.text(0, sprite.name);
    fields.text(1, sprite.image);
    fields.text(2, sprite.parent);
    if (fields.has(3, sprite.fit != Sprite::Fit::natural)) archive.tagged(sprite.fit, kFits);
    const auto numbers = [&](unsigned first_tag, unsigned last_tag) {
        for (const SpriteNumber& one : kSpriteNumbers) {
            if (one.tag >= first_tag && one.tag <= last_tag) fields.real(one.tag, sprite.*one.member, one.usual);
        }
    };
    numbers(4, 9);
    fields.integer(10, sprite.z, -kHighestZ, kHighestZ);
    transfer(fields, 11, sprite.swing[0]);
    transfer(fields, 14, sprite.swing[1]);
    numbers(17, 30);
    fields.flag(31, sprite.flip);
    fields.flag(32, sprite.adds);
    transfer(fields, 33, sprite.frames);
    transfer(fields, 38, sprite.particles);
    fields.real(45, sprite.writing.size);
    fields.real(46, sprite.writing.wrap);
    fields.text(47, sprite.writing.font);
    fields.end();
}

void transfer(Archive& archive, Sound& sound) {
    Archive::Fields fields(archive);
    fields.text(0, sound.audio);
    fields.text(1, sound.channel);
    fields.real(2, sound.volume, 1);
    fields.real(3, sound.pan);
    fields.real(4, sound.pitch, 1);
    Archive::require(sound.pitch >= Sound::kLowestPitch && sound.pitch <= Sound::kHighestPitch);
    fields.flag(5, sound.of_scene);
    fields.integer(6, sound.fade_ms, 0, kLongestWaitMs);
    transfer(fields, 7, sound.loop_points);
    fields.end();
}

void transfer(Archive& archive, MusicTrack& track) {
    Archive::Fields fields(archive);
    fields.text(0, track.audio);
    fields.real(1, track.volume, 1);
    fields.flag(2, track.loops, true);
    transfer(fields, 3, track.loop_points);
    fields.end();
}

void transfer(Archive& archive, ChannelVolume& channel) {
    Archive::Fields fields(archive);
    fields.text(0, channel.channel);
    fields.real(1, channel.volume, 1);
    fields.integer(2, channel.fade_ms, 0, kLongestWaitMs);
    fields.text(3, channel.ease);
    fields.end();
}

void transfer(Archive& archive, MapChange& change) {
    const auto flag = [&](bool& one) { archive.number(one, true); };
    Archive::Fields fields(archive);
    fields.text(0, change.object);
    fields.optional(1, change.solid, flag);
    fields.optional(2, change.shown, flag);
    fields.text(3, change.image);
    fields.integer(4, change.columns, 0, INT16_MAX);
    fields.optional(5, change.cell, [&](Cell& each) { transfer(archive, each); });
    fields.end();
}

void transfer(Archive& archive, Maps& maps) {
    Archive::Fields fields(archive);
    fields.text(0, maps.current);
    fields.list(1, maps.all, [&](MapState& map) {
        Archive::Fields own(archive);
        own.text(0, map.name);
        own.optional(1, map.player, [&](Cell& each) { transfer(archive, each); });
        own.list(2, map.changes, [&](MapChange& each) { transfer(archive, each); });
        own.end();
    });
    fields.real(2, maps.scale);
    fields.text(3, maps.sheet);
    fields.integer(4, maps.columns, 1, INT16_MAX, Maps{}.columns);
    fields.flag(5, maps.player_shown, true);
    fields.end();
}

}  // namespace

void transfer(Archive& archive, Cell& cell) {
    for (std::int64_t* one : {&cell.x, &cell.y}) archive.number(*one, INT32_MAX);
}

void transfer(Archive& archive, Stage& stage) {
    Archive::Fields fields(archive);
    fields.list(0, stage.sprites, [&](Sprite& each) { transfer(archive, each); });
    fields.list(1, stage.loops, [&](Sound& each) { transfer(archive, each); });
    fields.real(2, stage.camera_x);
    fields.real(3, stage.camera_y);
    fields.flag(4, stage.nvl);
    fields.flag(5, stage.text_box, true);
    fields.real(6, stage.camera_zoom, 1);
    fields.real(7, stage.camera_rotate);
    fields.list(8, stage.looks, [&](Look& each) {
        archive.text(each.character);
        archive.text(each.image);
    });
    if (fields.has(9, stage.maps != Maps{})) transfer(archive, stage.maps);
    fields.end();
}

void transfer(Archive& archive, Music& music) {
    Archive::Fields fields(archive);
    fields.text(0, music.audio);
    fields.real(1, music.volume, 1);
    fields.flag(2, music.loops, true);
    transfer(fields, 3, music.loop_points);
    fields.integer(5, music.fade_ms, 0, kLongestWaitMs);
    fields.list(6, music.queue, [&](MusicTrack& each) { transfer(archive, each); });
    fields.integer(7, music.number, 0, INT64_MAX / 2);
    fields.list(8, music.channels, [&](ChannelVolume& each) { transfer(archive, each); });
    fields.end();
}

}  // namespace ssf::core
