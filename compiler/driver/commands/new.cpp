#include <fmt/core.h>

#include <map>

#include "compiler/base/files.h"
#include "compiler/driver/commands/commands.h"
#include "compiler/driver/commands/story_names.h"
#include "compiler/driver/toolchain.h"
#include "compiler/emit/emit.h"
#include "runtime/value/unicode.h"

namespace ssf::driver {
namespace {

// CMake keeps some names for targets of its own.
std::string target_from(const std::string& folder_name) {
    std::string target = cpp_name(folder_name);
    for (const char* reserved : {"all", "clean", "help", "install", "package", "test", "story"}) {
        if (target == reserved) return target + "_game";
    }
    return target;
}

void fill_in(std::string& text, std::string_view blank, const std::string& value) {
    for (auto at = text.find(blank); at != std::string::npos; at = text.find(blank, at + value.size())) {
        text.replace(at, blank.size(), value);
    }
}

// The contents of each file, by its name in the new story.
std::map<std::filesystem::path, std::string> template_files(const std::string& kind, const std::string& folder_name) {
    std::map<std::filesystem::path, std::string> files;
    const std::string id = new_story_id(folder_name);
    for (const std::filesystem::path& part : {data_folder() / "templates/common", data_folder() / "templates" / kind}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(part)) {
            if (!entry.is_regular_file()) continue;
            std::string& bytes = files[entry.path().lexically_relative(part)] = read_file(entry.path());
            if (!is_utf8(bytes)) continue;
            fill_in(bytes, "@id@", id);
            fill_in(bytes, "@target@", target_from(folder_name));
            fill_in(bytes, "@title@", title_from(folder_name));
        }
    }
    return files;
}

}  // namespace

int new_command(CommandLine& line) {
    std::string folder;
    std::string kind = "novel";
    line.option("DIR", "", folder, "The story's folder, which is made if need be");
    line.required();
    line.option("-t,--template", "KIND", kind, "novel (the default), quest for typed commands, or town for a map");
    line.one_of({"novel", "quest", "town"});
    line.parse();

    if (folder.empty()) throw std::runtime_error("the story's folder needs a name");
    const std::filesystem::path root = std::filesystem::weakly_canonical(std::filesystem::absolute(folder) / "");
    const auto files = template_files(kind, (root / "").parent_path().filename().string());
    for (const auto& file : files) {
        if (!std::filesystem::exists(std::filesystem::symlink_status(root / file.first))) continue;
        throw std::runtime_error(
            fmt::format("`{}` is there already, so nothing was written", (folder / file.first).string()));
    }
    for (const auto& [name, bytes] : files) write_if_changed(folder / name, bytes);
    fmt::print("Made a {} in `{}`. Edit story.ssf there, and play it with `ssfc run`.\n", kind, folder);
    return kFine;
}

}  // namespace ssf::driver
