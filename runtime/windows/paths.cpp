// A path is UTF-8 here, as on other systems. GCC 12's std::filesystem widens one with mbrtowc(), which knows only the
// old code pages, so the linker sends its calls to this.

#include <windows.h>

#include <algorithm>
#include <cstddef>
#include <cwchar>

// A character of four bytes is two units. The first takes three bytes, and leaves the second in `state`.
extern "C" std::size_t __wrap_mbrtowc(wchar_t* unit, const char* bytes, std::size_t size, std::mbstate_t* state) {
    if (*state != 0) {
        *unit = static_cast<wchar_t>(*state);
        *state = 0;
        return 1;
    }
    const auto lead = static_cast<unsigned char>(bytes[0]);
    const std::size_t length = std::min<std::size_t>(size, lead < 0xC0 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4);
    wchar_t units[2] = {};
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, bytes, static_cast<int>(length), units, 2) == 0) {
        *unit = L'\uFFFD';
        return 1;
    }
    *unit = units[0];
    *state = units[1];
    return std::min<std::size_t>(length, 3);
}
