#include "runtime/player/own_story.h"

#include <algorithm>
#include <filesystem>

#include "runtime/image/carrier.h"
#include "runtime/image/image.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>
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

// Null if it cannot be read. It is mapped, since copying a long story takes longer than playing it.
std::shared_ptr<const void> map_file(const std::filesystem::path& file, [[maybe_unused]] std::size_t size) {
#ifdef _WIN32
    const HANDLE opened = CreateFileW(file.c_str(), GENERIC_READ, FILE_SHARE_READ, nullptr, OPEN_EXISTING, 0, nullptr);
    if (opened == INVALID_HANDLE_VALUE) return {};
    const std::unique_ptr<void, decltype(&CloseHandle)> mapping(
        CreateFileMappingW(opened, nullptr, PAGE_READONLY, 0, 0, nullptr), CloseHandle);
    CloseHandle(opened);
    const void* start = mapping ? MapViewOfFile(mapping.get(), FILE_MAP_READ, 0, 0, 0) : nullptr;
    if (start == nullptr) return {};
    return {start, UnmapViewOfFile};
#else
    const int opened = open(file.c_str(), O_RDONLY | O_CLOEXEC);
    if (opened < 0) return {};
    void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, opened, 0);
    close(opened);
    if (start == MAP_FAILED) return {};
    return {start, [size](void* mapped) { munmap(mapped, size); }};
#endif
}

std::shared_ptr<const abi::Story> own_story(const std::filesystem::path& file, const ImagePlace& place) {
    std::error_code failed;
    const auto size = static_cast<std::size_t>(std::filesystem::file_size(file, failed));
    const std::shared_ptr<const void> program = failed ? nullptr : map_file(file, size);
    if (!program) throw ImageError("the game's own file cannot be read");
    if (size <= place.offset) throw ImageError("it is missing: the game's file was cut short, or stripped");
    if (place.offset % kImageAlignment != 0) throw ImageError("it is damaged: it is not where an image can lie");
    const std::string_view bytes(static_cast<const char*>(program.get()), size);
    return read_image(bytes.substr(place.offset, place.size), program);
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
        story = own_story(own_file(argc > 0 ? argv[0] : ""), place);
    } catch (const ImageError& error) {
        return fail(std::string("cannot load the story: ") + error.what() + "\n    download or unpack the game again");
    }
    return play(*story, flags);
}

}  // namespace ssf
