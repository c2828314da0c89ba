#include "runtime/fonts/font_folders.h"
#include "runtime/fonts/system_fonts.h"

namespace ssf {

struct SystemFonts::Config {
    FontFolders folders;
};

SystemFonts::SystemFonts(const std::string& folder) {
    std::vector<std::string> folders = system_font_folders();
    folders.insert(folders.begin(), folder);
    config_ = std::make_unique<Config>(Config{FontFolders(folders)});
}

SystemFonts::~SystemFonts() = default;

std::vector<SystemFont> SystemFonts::matching(const std::string& family, bool bold, bool italic,
                                              const std::string& language) const {
    return config_->folders.matching(family, bold, italic, language);
}

}  // namespace ssf
