#include "compiler/tools/pack/release.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/base/files.h"
#include "compiler/tools/pack/fonts.h"
#include "compiler/tools/pack/libraries.h"
#include "compiler/tools/pack/licenses.h"
#include "compiler/tools/pack/lines.h"
#include "runtime/value/font_names.h"

namespace ssf::pack {
namespace {

namespace fs = std::filesystem;

constexpr const char* kDefaultIcon = "templates/common/graphics/icon.png";
// Lists what a release put in its folder.
constexpr const char* kRecord = ".packed";

class Packer {
public:
    Packer(const ir::Story& story, const Release& release, const Steps& steps)
        : story_(story), release_(release), steps_(steps), scratch_(release.output) {}

    fs::path run() {
        std::string version(story_.setting("version"));
        std::ranges::replace(version, '/', '-');
        const std::string archive = fmt::format("{}{}{}-linux.zip", release_.name, version.empty() ? "" : "-", version);
        const Names entries = {release_.name, release_.name + ".pak", "fonts", "lib", "licenses", icon_name(), archive};
        if (entries.size() < 7)
            throw std::runtime_error(fmt::format("a game cannot be named `{}`; pass --name", release_.name));
        const std::vector<std::string> earlier = earlier_entries(entries);

        steps_.progress("Building " + release_.name, 0);
        steps_.build(scratch_.path() / release_.name);
        write_pak();
        steps_.progress("Gathering libraries, fonts and licences", 0);
        const Contents borrowed = borrowed_files();
        for (const auto& [name, file] : borrowed) {
            add(name, file);
            if (name.starts_with("lib/")) inherit_search_path(scratch_.path() / name);
        }
        add_licenses(borrowed);
        const std::string_view icon = story_.setting("icon");
        add(icon_name(), has_icon() ? release_.story_folder / icon : release_.data_folder / kDefaultIcon);
        write_archive(archive);
        move_into_place(earlier, entries);
        return release_.output / archive;
    }

private:
    bool has_icon() const { return release_.assets.contains(std::string(story_.setting("icon"))); }

    std::string icon_name() const {
        return "icon" + (has_icon() ? fs::path(story_.setting("icon")).extension().string() : ".png");
    }

    std::vector<std::string> earlier_entries(const Names& entries) const {
        const fs::path record = release_.output / kRecord;
        std::vector<std::string> earlier = split(fs::exists(record) ? read_file(record) : "", '\0');
        std::erase_if(earlier, [](const std::string& name) {
            return name.empty() || name == "." || name == ".." || name.find('/') != std::string::npos;
        });
        for (const std::string& name : entries) {
            if (!fs::exists(fs::symlink_status(release_.output / name)) || std::ranges::count(earlier, name) > 0)
                continue;
            throw std::runtime_error(fmt::format("`{}` is in the way, and is not from an earlier `ssfc pack`",
                                                 (release_.output / name).string()));
        }
        return earlier;
    }

    void add(const std::string& name, const fs::path& file) const {
        fs::create_directories((scratch_.path() / name).parent_path());
        fs::copy_file(file, scratch_.path() / name);
        fs::permissions(scratch_.path() / name, fs::perms::owner_write, fs::perm_options::add);
    }

    void zip(const std::string& name, const Contents& contents, const std::string& executable) const {
        const std::string step = "Writing " + name;
        steps_.progress(step, 0);
        write_zip(scratch_.path() / name, contents, executable, [&](double done) {
            if (done > 0) steps_.progress(step, done);
        });
        verify_zip(scratch_.path() / name, contents);
    }

    void write_pak() const {
        Contents contents;
        for (const std::string& name : release_.assets) contents[name] = release_.story_folder / name;
        zip(release_.name + ".pak", contents, "");
    }

    // What the game needs of this system, by its place in the release.
    Contents borrowed_files() const {
        Contents borrowed = libraries_of(scratch_.path() / release_.name);
        if (release_.headless) return borrowed;
        const PackedFonts fonts =
            fonts_to_pack(story_, release_.story_folder, release_.assets, release_.data_folder / "fonts");
        if (!fonts.undrawable.empty()) steps_.warn("no font here can draw " + fonts.undrawable + "; put one in fonts/");
        for (const std::string& family : fonts.unknown_families) {
            steps_.warn(fmt::format("no font here is named `{}`; put it in fonts/, or name another", family));
        }
        for (const auto& [name, file] : fonts.files) borrowed["fonts/" + name] = file;
        write_if_changed(scratch_.path() / "fonts" / kPackedFontList, fonts.list);
        return borrowed;
    }

    void add_licenses(const Contents& borrowed) const {
        const Licenses licenses = licenses_of(borrowed);
        for (const auto& [name, file] : licenses.texts) add("licenses/" + name, file);
        for (const std::string& name : files_under(release_.data_folder, "licenses"))
            add(name, release_.data_folder / name);
        for (const std::string& name : files_under(release_.story_folder, "licenses")) {
            add("licenses/story" + name.substr(name.find('/')), release_.story_folder / name);
        }
        write_if_changed(scratch_.path() / "licenses/README.txt", licenses.index);
        for (const std::string& name : licenses.unknown) {
            steps_.warn(fmt::format("found no licence for `{}`; put one in the story's licenses/", name));
        }
    }

    void write_archive(const std::string& archive) const {
        Contents contents;
        for (const auto& entry : fs::recursive_directory_iterator(scratch_.path())) {
            const fs::path name = release_.name / entry.path().lexically_relative(scratch_.path());
            if (entry.is_regular_file()) contents[name.generic_string()] = entry.path();
        }
        zip(archive, contents, release_.name + "/" + release_.name);
    }

    void move_into_place(const std::vector<std::string>& earlier, const Names& entries) const {
        for (const std::string& name : earlier) fs::remove_all(release_.output / name);
        std::string record;
        for (const std::string& name : entries) record.append(name) += '\0';
        write_if_changed(release_.output / kRecord, record);
        for (const std::string& name : entries) {
            // A headless game has no fonts.
            if (fs::exists(scratch_.path() / name)) fs::rename(scratch_.path() / name, release_.output / name);
        }
    }

    const ir::Story& story_;
    const Release& release_;
    const Steps& steps_;
    ScratchFolder scratch_;
};

}  // namespace

fs::path write_release(const ir::Story& story, const Release& release, const Steps& steps) {
    return Packer(story, release, steps).run();
}

}  // namespace ssf::pack
