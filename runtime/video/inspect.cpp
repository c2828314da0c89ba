#include <algorithm>

#include "runtime/video/webm.h"

namespace ssf::video {
namespace {

constexpr std::uint64_t kLongestSide = 4096;
constexpr std::size_t kHeadBytes = 6;
constexpr std::string_view kDamaged = "a WebM video that is damaged or cut short";

// RFC 6386, section 9.1.
std::string_view vp8_fault(const Packet& frame, bool is_first) {
    const std::vector<std::uint8_t>& head = frame.bytes;
    // An encoder may skip a frame by writing next to nothing.
    if (head.size() < 3) return is_first ? kDamaged : "";
    const bool is_key = (head[0] & 1U) == 0;
    const std::uint32_t first_partition =
        (std::uint32_t{head[2]} << 16U | std::uint32_t{head[1]} << 8U | head[0]) >> 5U;
    const bool starts_well = head.size() == kHeadBytes && head[3] == 0x9D && head[4] == 0x01 && head[5] == 0x2A;
    return first_partition > frame.size || (is_key ? !starts_well : is_first) ? kDamaged : "";
}

// The VP9 specification, section 6.2: a marker and a profile, then a key frame's sync code.
std::string_view vp9_fault(const Packet& frame, bool is_first) {
    const std::vector<std::uint8_t>& head = frame.bytes;
    if (head.empty() || head[0] >> 6U != 2) return kDamaged;
    if ((head[0] & 0x30U) != 0) return "a VP9 video with more than 8 bits, or with colour other than 4:2:0";
    const bool is_key = (head[0] & 0x0CU) == 0;
    const bool starts_well = head.size() > 3 && head[1] == 0x49 && head[2] == 0x83 && head[3] == 0x42;
    return (is_key ? !starts_well : is_first) ? kDamaged : "";
}

std::string_view tracks_fault(const Track& picture, const std::optional<Track>& sound) {
    if (picture.codec != Codec::vp8 && picture.codec != Codec::vp9) return "a video in neither VP8 nor VP9";
    if (sound && sound->codec != Codec::opus && sound->codec != Codec::vorbis)
        return "a video with sound in neither Opus nor Vorbis";
    if (picture.encrypted || (sound && sound->encrypted)) return "an encrypted video";
    if (std::max(picture.width, picture.height) > kLongestSide) return "a video of over 4096 pixels a side";
    return picture.width == 0 || picture.height == 0 || (sound && sound->setup.empty()) ? kDamaged : "";
}

}  // namespace

Verdict inspect(File file) {
    Demuxer demuxer(std::move(file));
    const std::optional<Track> picture = demuxer.picture(), sound = demuxer.sound();
    if (!picture) return {demuxer.damaged() ? kDamaged : "a WebM or Matroska file with no picture"};
    if (const std::string_view fault = tracks_fault(*picture, sound); !fault.empty()) return {fault};
    std::int64_t frames = 0, last_frame = 0, last_sound = 0;
    while (const std::optional<Packet> packet = demuxer.next(0, kHeadBytes)) {
        if (sound && packet->track == sound->number) last_sound = packet->ms;
        if (packet->track != picture->number) continue;
        const std::string_view fault = (picture->codec == Codec::vp8 ? vp8_fault : vp9_fault)(*packet, frames++ == 0);
        if (!fault.empty()) return {fault};
        last_frame = std::max(last_frame, packet->ms);
    }
    if (demuxer.damaged() || frames == 0) return {kDamaged};
    // A browser's recording states no length. The last frame lasts as long as the others.
    const std::int64_t gaps = std::max<std::int64_t>(frames - 1, 1);
    return {{}, std::max(last_frame + (last_frame + gaps / 2) / gaps, last_sound)};
}

}  // namespace ssf::video
