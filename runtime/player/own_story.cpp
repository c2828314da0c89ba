#include "runtime/player/own_story.h"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "runtime/image/carrier.h"
#include "runtime/image/image.h"

#ifdef _WIN32
#include <windows.h>
#endif

namespace ssf {
namespace {

// A program started through the PATH is not told where it is.
std::filesystem::path own_file([[maybe_unused]] const char* called) {
#ifdef _WIN32
    constexpr DWORD kLongestPath = 32768;
    std::wstring path(kLongestPath, 0);
    path.resize(GetModuleFileNameW(nullptr, path.data(), kLongestPath));
    return path;
#else
    std::error_code no_proc;
    return std::filesystem::exists("/proc/self/exe", no_proc) ? "/proc/self/exe" : called;
#endif
}

// As much of it as the file has.
std::string own_image(const std::filesystem::path& file, const ImagePlace& place) {
    std::ifstream program(file, std::ios::binary | std::ios::ate);
    if (!program) throw ImageError("the game's own file cannot be read");
    const auto end = static_cast<std::uint64_t>(program.tellg());
    if (end <= place.offset) throw ImageError("it is missing: the game's file was cut short, or stripped");
    std::string bytes(static_cast<std::size_t>(std::min(place.size, end - place.offset)), 0);
    program.seekg(static_cast<std::streamoff>(place.offset));
    if (!program.read(bytes.data(), static_cast<std::streamsize>(bytes.size())))
        throw ImageError("the game's own file cannot be read");
    return bytes;
}

}  // namespace

int play_own_story(int argc, char** argv, const std::function<int(const abi::Story&, const PlayerFlags&)>& play,
                   const std::function<void(const std::string&, const PlayerFlags&)>& refuse) {
    const auto parsed = parse_flags(argc, argv);
    if (const auto* exit = std::get_if<EarlyExit>(&parsed)) return exit->report();
    const auto& flags = std::get<PlayerFlags>(parsed);
    const auto fail = [&](const std::string& reason) {
        const int status = EarlyExit{kExitWrong, "error: " + reason + '\n'}.report();
        if (refuse) refuse(reason, flags);
        return status;
    };
    const ImagePlace place = own_image_place();
    if (place.size == 0) return fail("this player holds no story\n    `ssfc pack` makes a game of it");
    std::shared_ptr<const abi::Story> story;
    try {
        story = read_image(own_image(own_file(argc > 0 ? argv[0] : ""), place));
    } catch (const ImageError& error) {
        return fail(std::string("cannot load the story: ") + error.what() + "\n    download or unpack the game again");
    }
    return play(*story, flags);
}

}  // namespace ssf
