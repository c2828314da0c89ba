#pragma once

// The fonts that are installed. A build for this system asks fontconfig, and a target's reads the font folders itself.

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace ssf {

struct SystemFont {
    std::string path;
    unsigned index = 0;      // As a Face's.
    bool is_wished = false;  // It is of the family that was asked for.
    bool emoji = false;
    std::function<bool(char32_t)> has;
};

class SystemFonts {
public:
    // The fonts in `folder`, if it exists, count too. The toolchain for Windows brings some.
    explicit SystemFonts(const std::string& folder);
    ~SystemFonts();

    // Best first. `family` may be empty.
    std::vector<SystemFont> matching(const std::string& family, bool bold, bool italic,
                                     const std::string& language) const;

private:
    struct Config;
    std::unique_ptr<Config> config_;
};

}  // namespace ssf
