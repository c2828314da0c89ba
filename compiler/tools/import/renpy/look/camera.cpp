// `camera` and `show layer`, which transform the whole stage.

#include <algorithm>

#include "compiler/tools/import/renpy/look/studio.h"

namespace ssf::import::renpy::looks {
namespace {

bool only_moves(const Step& step) {
    const auto places = [](const auto& trait) { return trait.first <= Trait::rotate || trait.first == Trait::zoom; };
    return std::ranges::all_of(step.traits, places) && std::ranges::all_of(step.steps, only_moves);
}

void stop_camera(Studio& studio) {
    if (studio.spawned.contains("camera")) studio.context.out->line("kill \"camera\"");
}

}  // namespace

void reset_camera(Studio& studio) {
    stop_camera(studio);
    studio.context.out->line("camera x=0 y=0 zoom=1 rotate=0");
    studio.camera.reset();
}

bool write_camera(Studio& studio, const Line& line) {
    Cursor cursor(line);
    const bool lasts = cursor.keyword("camera");
    if (!lasts && !(cursor.keyword("show") && cursor.keyword("layer"))) return false;
    const std::string_view layer = cursor.peek_word() == "at" ? "" : cursor.word();
    if (!layer.empty() && layer != "master")
        return studio.stub(line, "a transform of a layer other than `master`"), true;
    Showing showing{&line};
    for (bool more = cursor.keyword("at"); more; more = cursor.symbol(","))
        showing.at.emplace_back(cursor.simple_expression());
    const std::vector<Motion> motions = transforms_of(studio, showing);
    if (motions.empty()) return reset_camera(studio), true;
    if (!std::ranges::all_of(motions, only_moves, &Motion::steps))
        studio.lose(line, "a transform of the stage that does more than move, zoom and turn it");
    stop_camera(studio);
    Shown& camera = studio.camera ? *studio.camera : studio.camera.emplace();
    camera.sprite = "camera";
    camera.is_camera = true;
    studio.camera_lasts = lasts;
    const Staging staging = stage_sprite(studio, camera, nullptr, &motions);
    if (!staging.arguments.empty()) studio.context.out->line("camera" + staging.arguments);
    studio.context.out->append(staging.later);
    return true;
}

}  // namespace ssf::import::renpy::looks
