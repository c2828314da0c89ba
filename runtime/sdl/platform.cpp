#include "runtime/sdl/platform.h"

#include <unicode/uchar.h>
#include <unicode/uloc.h>
#include <unicode/ustring.h>

#include <array>

#include "runtime/sdl/display.h"

namespace ssf::sdl {

std::string Platform::language_name(const std::string& code) const {
    constexpr int kRoom = 128;
    std::array<UChar, kRoom> wide{};
    std::array<char, 3 * kRoom> name{};
    UErrorCode status = U_ZERO_ERROR;
    const int length = uloc_getDisplayName(code.c_str(), code.c_str(), wide.data(), kRoom, &status);
    wide[0] = static_cast<UChar>(u_totitle(wide[0]));
    u_strToUTF8(name.data(), 3 * kRoom, nullptr, wide.data(), length, &status);
    return U_SUCCESS(status) != 0 && length > 0 ? name.data() : code;
}

void Platform::set_full_screen(Display& display, bool on) const { display.set_full_screen(on); }

const Platform& desktop_platform() {
    static const Platform kDesktop;
    return kDesktop;
}

}  // namespace ssf::sdl
