#pragma once

// The fonts that are installed. This is all that the player asks of fontconfig.

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace ssf::sdl {

struct SystemFont {
    std::string path;
    unsigned index = 0;      // As a Face's.
    bool is_wished = false;  // It is of the family that was asked for.
    bool emoji = false;
    std::function<bool(char32_t)> has;  // Opens no file.
};

class SystemFonts {
public:
    SystemFonts();
    ~SystemFonts();

    // Best first, and only those that add characters. `family` may be empty.
    std::vector<SystemFont> matching(const std::string& family, bool bold, bool italic,
                                     const std::string& language) const;

private:
    struct Config;
    std::unique_ptr<Config> config_;
};

}  // namespace ssf::sdl
