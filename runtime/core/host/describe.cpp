// A state as lines of text, for `:state` and for comparing two playthroughs.

#include <algorithm>
#include <utility>

#include "runtime/core/host/view.h"
#include "runtime/core/machine/data.h"
#include "runtime/core/stage/sprite_numbers.h"
#include "runtime/value/numbers.h"
#include "runtime/value/stage_words.h"

namespace ssf::core {
namespace {

// Leaves out a field that has its usual value.
void add_field(std::string& line, std::string_view name, double value, std::optional<double> usual = {}) {
    if (value != usual) append_float((line += ' ').append(name) += '=', value);
}

std::string describe_sprite(const Sprite& sprite) {
    std::string line = "sprite " + sprite.name + ' ' + sprite.image;
    for (const SpriteNumber& one : kSpriteNumbers) {
        const bool always = one.member == &Sprite::x || one.member == &Sprite::y;
        add_field(line, one.name, sprite.*one.member, always ? std::nullopt : std::optional(one.usual));
    }
    add_field(line, "z", static_cast<double>(sprite.z), 0);
    add_field(line, "h_motion", sprite.swing[0].amplitude, 0);
    add_field(line, "v_motion", sprite.swing[1].amplitude, 0);
    if (sprite.flip) line += " flip=on";
    if (sprite.adds) line += " blend=add";
    if (sprite.fit == Sprite::Fit::cover && sprite.name != kBackground) line += " fit=cover";
    if (sprite.fit == Sprite::Fit::contain) line += " fit=contain";
    if (sprite.fit == Sprite::Fit::fill && !is_map(sprite.image)) line += " fit=fill";
    add_field(line, "fps", sprite.frames.fps, 0);
    add_field(line, "columns", static_cast<double>(sprite.frames.columns), 1);
    add_field(line, "rows", static_cast<double>(sprite.frames.rows), 1);
    if (!sprite.frames.loops) line += " loop=off";
    add_field(line, "particles", static_cast<double>(sprite.particles.count), 0);
    add_field(line, "size", sprite.writing.size, 0);
    if (!sprite.parent.empty()) line += " parent=" + sprite.parent;
    return line;
}

void add_loop_points(std::string& line, const LoopPoints& points) {
    if (points.start != LoopPoints::kFromFile) line += " loop_start=" + std::to_string(points.start);
    if (points.end != LoopPoints::kFromFile) line += " loop_end=" + std::to_string(points.end);
}

std::string describe_sound(const Sound& sound) {
    std::string line = "loop " + sound.audio;
    add_field(line, "volume", sound.volume, 1);
    add_field(line, "pan", sound.pan, 0);
    add_field(line, "pitch", sound.pitch, 1);
    if (!sound.channel.empty()) line += " channel=" + sound.channel;
    add_loop_points(line, sound.loop_points);
    return line;
}

void describe_music(const Music& music, std::vector<std::string>& lines) {
    const char* command = "music ";
    for (const MusicTrack& track : music.tracks()) {
        std::string& line = lines.emplace_back(std::exchange(command, "queue_music ") + track.audio);
        add_field(line, "volume", track.volume, 1);
        if (!track.loops) line += " loop=off";
        add_loop_points(line, track.loop_points);
    }
    for (const ChannelVolume& one : music.channels) {
        if (one.volume != 1) add_field(lines.emplace_back("channel_volume " + one.channel), "volume", one.volume);
    }
}

void describe_maps(const Maps& maps, std::vector<std::string>& lines) {
    const auto add_cell = [](std::string& line, const std::optional<Cell>& cell) {
        if (cell) line.append(" at=").append(std::to_string(cell->x)).append(",").append(std::to_string(cell->y));
    };
    for (const MapState& map : maps.all) {
        add_cell(lines.emplace_back("tile_map " + map.name), map.player);
        for (const MapChange& one : map.changes) {
            std::string& line = lines.emplace_back("map_object " + one.object);
            if (one.solid) line += *one.solid ? " solid=on" : " solid=off";
            if (one.shown) line += *one.shown ? " shown=on" : " shown=off";
            if (!one.image.empty()) line += " image=" + one.image;
            add_cell(line, one.cell);
        }
    }
    if (!maps.sheet.empty()) lines.push_back("map_object player image=" + maps.sheet);
    if (!maps.player_shown) lines.emplace_back("map_object player shown=off");
}

void describe_scenery(const Program& program, const Scenery& scenery, std::vector<std::string>& lines) {
    const Stage stage = without_gaps(scenery.stage);
    for (const Sprite& sprite : stage.sprites) lines.push_back(describe_sprite(sprite));
    for (const auto& [sprite, words] : scenery.words)
        lines.push_back("words " + sprite + ' ' + print(program, abi::type_id(abi::Type::text), {{}, words}));
    for (const Look& look : stage.looks) {
        if (stage.find(look.character) == nullptr) lines.push_back("look " + look.character + ' ' + look.image);
    }
    if (stage.camera_x != 0 || stage.camera_y != 0 || stage.camera_zoom != 1 || stage.camera_rotate != 0) {
        add_field(lines.emplace_back("camera"), "x", stage.camera_x);
        add_field(lines.back(), "y", stage.camera_y);
        add_field(lines.back(), "zoom", stage.camera_zoom, 1);
        add_field(lines.back(), "rotate", stage.camera_rotate, 0);
    }
    describe_maps(stage.maps, lines);
    for (const Sound& sound : stage.loops) lines.push_back(describe_sound(sound));
    const std::string text = print(program, abi::type_id(abi::Type::text), {{}, scenery.standing_text});
    if (!text.empty()) lines.push_back("text " + text);
    if (stage.nvl) lines.emplace_back("text_mode nvl");
    if (!stage.text_box) lines.emplace_back("text_box off");
    for (const Mount& one : scenery.screens)
        lines.emplace_back("screen ").append(program.str(program.story.screens[one.screen].name));
    for (const Spawn& spawn : scenery.spawns.list()) lines.push_back("ambient " + spawn.name);
}

}  // namespace

std::vector<std::string> describe(const Program& program, const State& state) {
    const abi::Story& story = program.story;
    std::vector<std::string> lines;
    // By name, so that moving a declaration changes nothing.
    const auto sort_from = [&](std::size_t first) {
        std::sort(lines.begin() + static_cast<std::ptrdiff_t>(first), lines.end());
        return lines.size();
    };
    if (state.scene != kNone) lines.emplace_back("scene ").append(program.str(story.scenes[state.scene].name));
    std::size_t done = lines.size();
    for (const abi::Variable& variable : story.variables) {
        if (!is_declared(variable)) continue;
        lines.push_back(program.full_name(variable.scene, variable.name) + " = " +
                        print(program, variable.type, get(state, variable)));
    }
    done = sort_from(done);
    for (const abi::Variable& variable : story.variables) {
        if (variable.role != abi::Variable::tag || state.scalars[variable.slot].i == 0) continue;
        lines.emplace_back("tag ").append(program.str(variable.name));
    }
    done = sort_from(done);
    for (Word dialog = 0; dialog < story.dialogs.count; ++dialog) {
        if (state.dialogs[dialog].pattern == kNone) continue;
        lines.push_back("dialog " + program.full_name(story.dialogs[dialog].scene, story.dialogs[dialog].name) +
                        (state.dialogs[dialog].enabled ? " on" : " off"));
    }
    sort_from(done);
    describe_scenery(program, state.scenery, lines);
    describe_music(state.music, lines);
    return lines;
}

}  // namespace ssf::core
