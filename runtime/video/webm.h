#pragma once

// Takes a WebM file apart, for the compiler's check of it and for the player.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ssf::video {

struct File {
    std::uint64_t size = 0;
    // Returns how many bytes it got.
    std::function<std::size_t(std::uint64_t offset, std::span<std::uint8_t> into)> read;
};

enum class Codec : std::uint8_t { other, vp8, vp9, opus, vorbis };

struct Track {
    std::uint64_t number = 0;
    Codec codec = Codec::other;
    std::vector<std::uint8_t> setup;  // The codec's headers.
    std::uint64_t width = 0, height = 0;
    bool encrypted = false;
};

struct Packet {
    std::uint64_t track = 0;
    std::int64_t ms = 0;
    std::uint64_t size = 0;
    std::vector<std::uint8_t> bytes;
};

// Reads from the start to the end, and holds one packet at a time.
class Demuxer {
public:
    static constexpr std::size_t kLargestPacket = std::size_t{32} << 20U;

    explicit Demuxer(File file);
    Demuxer(const Demuxer&) = delete;
    ~Demuxer();

    // The first track of each kind.
    const std::optional<Track>& picture() const;
    const std::optional<Track>& sound() const;
    // Of that track, or with 0 of any. It has at most `most` of its bytes. Nothing at the end, or at damage.
    std::optional<Packet> next(std::uint64_t track, std::size_t most = kLargestPacket);
    bool damaged() const;

private:
    class Walk;
    std::unique_ptr<Walk> walk_;
};

struct Verdict {
    std::string_view fault;  // It follows "is". Empty for a video that every player can play.
    std::int64_t ms = 0;
};

// Reads the whole structure and the head of every frame, but decodes none.
Verdict inspect(File file);

}  // namespace ssf::video
