#include "runtime/sdl/stage/acting.h"

#include <algorithm>
#include <cmath>

#include "runtime/value/hash.h"

namespace ssf::sdl {
namespace {

// Each character blinks once in each round, at a moment of its own.
constexpr std::int64_t kBlinkRoundMs = 4000, kEarliestBlinkMs = 1200, kBlinkMs = 130;
constexpr std::int64_t kFlapMs = 110, kListenToVoiceMs = 40, kDimMs = 200;

}  // namespace

void Acting::begin_frame(std::int64_t now_ms, Speaking speaking) {
    now_ms_ = now_ms;
    speaking_ = std::move(speaking);
    if (speaking_.at_once) dimmings_.clear();
}

bool Acting::shows(const Picture::Layer& layer, Picture::Part::When when, Delay& idle) const {
    using Mouth = Speaking::Mouth;
    if (when == Picture::Part::When::always) return true;
    if (when == Picture::Part::When::talking) {
        if (layer.character != speaking_.character || speaking_.mouth == Mouth::shut) return false;
        const bool types = speaking_.mouth == Mouth::typing;
        idle = sooner(idle, types ? kFlapMs - now_ms_ % kFlapMs : kListenToVoiceMs);
        return types ? now_ms_ / kFlapMs % 2 == 0 : speaking_.mouth == Mouth::sounding;
    }
    const std::uint64_t chance = hash_bytes(layer.character, static_cast<std::uint64_t>(now_ms_ / kBlinkRoundMs));
    const std::int64_t start =
        kEarliestBlinkMs + static_cast<std::int64_t>(chance % (kBlinkRoundMs - kEarliestBlinkMs - kBlinkMs));
    const std::int64_t now = now_ms_ % kBlinkRoundMs, end = start + kBlinkMs;
    idle = sooner(idle, (now < start ? start : now < end ? end : kBlinkRoundMs) - now);
    return now >= start && now < end;
}

double Acting::brightness(const Picture::Layer& layer, Delay& idle) {
    if (layer.dim == 1) return 1;
    const bool listens = !speaking_.character.empty() && speaking_.character != layer.character;
    Dimming& one = dimmings_.try_emplace(layer.character, Dimming{listens, listens ? 1.0 : 0.0, now_ms_}).first->second;
    const double moved = static_cast<double>(now_ms_ - one.since_ms) / kDimMs;
    const double share = std::clamp(one.from + (one.listens ? moved : -moved), 0.0, 1.0);
    if (one.listens != listens) one = {listens, share, now_ms_};
    if (share != (listens ? 1 : 0)) idle = 0;
    return std::lerp(1.0, layer.dim, share);
}

}  // namespace ssf::sdl
