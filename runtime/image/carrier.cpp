#include "runtime/image/carrier.h"

#include <array>
#include <bit>
#include <cstddef>
#include <cstring>

#include "runtime/image/image.h"

namespace ssf {
namespace {

struct PlayerMark {
    char tag[24];
    abi::Word format, declarations;
    ImagePlace place;
};
using MarkBytes = std::array<char, sizeof(PlayerMark)>;

// Volatile, since packing changes it in the file. It is the only copy of the tag in a player.
constinit volatile PlayerMark player_mark = {"SSF player, story at:", kImageFormat, SSF_DECLARATIONS, {}};

PlayerMark own_mark() {
    MarkBytes bytes{};
    const auto* from = reinterpret_cast<const volatile char*>(&player_mark);
    for (char& byte : bytes) byte = *from++;
    return std::bit_cast<PlayerMark>(bytes);
}

// Where the mark's ImagePlace lies. The first is the player's, since a story may quote the tag.
std::size_t find_place(std::string_view program) {
    const auto own = std::bit_cast<MarkBytes>(own_mark());
    const std::size_t at = program.find(std::string_view(own.data(), sizeof PlayerMark::tag));
    if (at == std::string_view::npos || program.size() - at < sizeof own) throw ImageError("it is not a player");
    if (!program.substr(at).starts_with({own.data(), offsetof(PlayerMark, place)}))
        throw ImageError("it is from another version of SSF");
    return at + offsetof(PlayerMark, place);
}

}  // namespace

ImagePlace own_image_place() { return own_mark().place; }

ImagePlace image_place_in(std::string_view program) {
    std::array<char, sizeof(ImagePlace)> bytes{};
    program.copy(bytes.data(), bytes.size(), find_place(program));
    return std::bit_cast<ImagePlace>(bytes);
}

void append_image(std::string& program, std::string_view image) {
    program.append((0 - program.size()) % kImageAlignment, 0);
    const ImagePlace place{program.size(), image.size()};
    std::memcpy(program.data() + find_place(program), &place, sizeof place);
    program += image;
}

}  // namespace ssf
