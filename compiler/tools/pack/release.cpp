#include "compiler/tools/pack/release.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/base/files.h"
#include "compiler/tools/pack/fonts.h"
#include "compiler/tools/pack/libraries.h"
#include "compiler/tools/pack/licenses.h"
#include "compiler/tools/pack/pieces.h"
#include "compiler/tools/pack/site.h"
#include "runtime/value/font_names.h"

namespace ssf::pack {
namespace {

namespace fs = std::filesystem;

constexpr const char* kDefaultIcon = "templates/common/graphics/icon.png";
// Lists what a release put in its folder, each name ending in a NUL.
constexpr const char* kRecord = ".packed";

// The platforms' files lie in one folder, where they share the pack and the fonts. Each archive takes only its own.
class Packer {
public:
    Packer(const ir::Story& story, const Release& release, const Steps& steps)
        : story_(story), release_(release), steps_(steps), scratch_(release.output) {}

    std::vector<fs::path> run() {
        const Names entries = own_entries();
        const Names earlier = earlier_entries(entries);
        std::vector<Needs> needs;
        for (const Platform& platform : release_.platforms) {
            steps_.progress("Building " + platform.program, 0);
            needs.push_back(platform.build(program_of(platform)));
        }
        if (has_desktop()) write_pak();
        steps_.progress("Gathering fonts and licences", 0);
        add(shared_, icon_name(), icon_);
        if (!release_.headless) gather_fonts();
        for (const std::string& name : files_under(release_.story_folder, "licenses")) {
            add(shared_, "licenses/story" + name.substr(name.find('/')), release_.story_folder / name);
        }
        std::vector<fs::path> archives;
        for (const Platform& platform : release_.platforms) {
            write_archive(platform, needs[archives.size()]);
            archives.push_back(release_.output / archive_name(platform));
        }
        move_into_place(earlier, entries);
        return archives;
    }

private:
    std::string icon_name() const { return "icon" + icon_.extension().string(); }

    bool has_desktop() const { return !std::ranges::all_of(release_.platforms, &Platform::is_web); }
    fs::path program_of(const Platform& platform) const {
        return scratch_.path() / (platform.is_web() ? ".player" : platform.program);
    }

    std::string archive_name(const Platform& platform) const {
        std::string version(story_.setting("version"));
        std::ranges::replace_if(
            version, [](char one) { return kNotInFileNames.find(one) != std::string_view::npos; }, '-');
        return fmt::format("{}{}{}-{}.zip", release_.name, version.empty() ? "" : "-", version, platform.target);
    }

    Names own_entries() const {
        Names entries = {release_.name + ".pak", "fonts", "lib", "licenses", icon_name()};
        if (std::ranges::any_of(release_.platforms, &Platform::is_web)) entries.insert(kSiteFolder);
        if (has_desktop() && (entries.contains(release_.name) || release_.name == kSitePage))
            throw std::runtime_error(fmt::format("a game cannot be named `{}`; pass --name", release_.name));
        for (const Platform& platform : release_.platforms) entries.insert({platform.program, archive_name(platform)});
        return entries;
    }

    Names earlier_entries(const Names& entries) const {
        const std::string record = fs::exists(release_.output / kRecord) ? read_file(release_.output / kRecord) : "";
        Names earlier;
        for (const std::string_view name : split(record, {"\0", 1})) {
            if (!name.empty() && name != "." && name != ".." && fs::path(name).filename() == name)
                earlier.emplace(name);
        }
        for (const std::string& name : entries) {
            if (!fs::exists(fs::symlink_status(release_.output / name)) || earlier.contains(name)) continue;
            throw std::runtime_error(fmt::format("`{}` is in the way, and is not from an earlier `ssfc pack`",
                                                 (release_.output / name).string()));
        }
        return earlier;
    }

    void add(Names& files, const std::string& name, const fs::path& file) const {
        fs::create_directories((scratch_.path() / name).parent_path());
        fs::remove(scratch_.path() / name);
        fs::copy_file(file, scratch_.path() / name);
        fs::permissions(scratch_.path() / name, fs::perms::owner_write, fs::perm_options::add);
        files.insert(name);
    }

    void write(Names& files, const std::string& name, std::string_view text) const {
        write_if_changed(scratch_.path() / name, text);
        files.insert(name);
    }

    void zip(const std::string& name, const Contents& contents, const std::string& executable) const {
        const std::string step = "Writing " + name;
        steps_.progress(step, 0);
        write_zip(scratch_.path() / name, contents, executable, [&](double done) {
            if (done > 0) steps_.progress(step, done);
        });
        verify_zip(scratch_.path() / name, contents);
    }

    void write_pak() {
        Contents contents;
        for (const std::string& name : release_.assets) contents[name] = release_.story_folder / name;
        zip(release_.name + ".pak", contents, "");
        desktop_.insert(release_.name + ".pak");
    }

    void gather_fonts() {
        const PackedFonts& fonts = fonts_ =
            fonts_to_pack(story_, release_.story_folder, release_.assets, release_.data_folder / "fonts");
        // A browser draws them with its own.
        if (!fonts.undrawable.empty() && has_desktop())
            steps_.warn("no font here can draw " + fonts.undrawable + "; put one in fonts/");
        for (const std::string& family : fonts.unknown_families) {
            steps_.warn(fmt::format("no font here is named `{}`; put it in fonts/, or name another", family));
        }
        if (!has_desktop()) return;
        for (const auto& [name, file] : fonts.files) add(desktop_, "fonts/" + name, file);
        write(desktop_, fmt::format("fonts/{}", kPackedFontList), fonts.list);
    }

    void add_licenses(Names& files, const Platform& platform, const Needs& needs) {
        Contents borrowed = needs.libraries;
        for (const auto& [name, file] : fonts_.files) borrowed["fonts/" + name] = file;
        const Licenses licenses = licenses_of(borrowed);
        for (const auto& [name, text] : licenses.texts) write(files, "licenses/" + name, text);
        for (const std::string& name : files_under(needs.licenses, "")) {
            add(files, "licenses/" + name, needs.licenses / name);
        }
        const std::string opening = read_file(needs.licenses / "README.txt");
        write(files, "licenses/README.txt", borrowed.empty() ? opening : opening + '\n' + licenses.index);
        for (const std::string& name : licenses.unknown) {
            warn_once(fmt::format("found no licence for `{}`; put one in the story's licenses/", name));
        }
        if (licenses.copyleft.empty()) return;
        const std::string advice = needs.libraries.empty()
                                       ? "put fonts with other terms in the story's fonts/"
                                       : fmt::format(
                                             "`scripts/players {}`, in SSF's sources, builds a player that "
                                             "needs no such library",
                                             platform.target);
        warn_once(fmt::format("this release carries files from packages under a copyleft licence: {}\n    {}",
                              fmt::join(licenses.copyleft, ", "), advice));
    }

    void warn_once(const std::string& warning) {
        if (warned_.insert(warning).second) steps_.warn(warning);
    }

    void write_archive(const Platform& platform, const Needs& needs) {
        Names files = platform.is_web()
                          ? write_site(story_, release_, fonts_, program_of(platform), icon_name(), scratch_.path())
                          : desktop_;
        files.insert(shared_.begin(), shared_.end());
        files.insert(platform.program);
        for (const auto& [name, file] : needs.libraries) {
            add(files, name, file);
            inherit_search_path(scratch_.path() / name);
        }
        add_licenses(files, platform, needs);
        Contents contents;
        // itch.io looks for index.html at the top.
        const std::string folder = platform.is_web() ? "" : release_.name + '/';
        for (const std::string& name : files) contents[folder + name] = scratch_.path() / name;
        zip(archive_name(platform), contents, platform.is_web() ? "" : folder + platform.program);
    }

    // It stands alone, so packing for one target after another leaves the archives of both.
    bool is_archive_for_another(const std::string& name) const {
        return name.ends_with(".zip") && std::ranges::none_of(release_.platforms, [&](const Platform& platform) {
                   return name.ends_with('-' + platform.target + ".zip");
               });
    }

    void move_into_place(const Names& earlier, const Names& entries) const {
        std::string record;
        for (const std::string& name : earlier) {
            if (is_archive_for_another(name)) {
                record.append(name) += '\0';
            } else {
                fs::remove_all(release_.output / name);
            }
        }
        for (const std::string& name : entries) record.append(name) += '\0';
        write_if_changed(release_.output / kRecord, record);
        for (const std::string& name : entries) {
            // Not every game has fonts or libraries.
            if (fs::exists(scratch_.path() / name)) fs::rename(scratch_.path() / name, release_.output / name);
        }
    }

    const ir::Story& story_;
    const Release& release_;
    const Steps& steps_;
    const fs::path icon_ = icon_of(story_, release_.story_folder, release_.data_folder);
    ScratchFolder scratch_;
    Names shared_, desktop_;  // The files that every platform has, and every one but the web.
    PackedFonts fonts_;
    Names warned_;
};

}  // namespace

fs::path icon_of(const ir::Story& story, const fs::path& story_folder, const fs::path& data_folder) {
    const std::string_view icon = story.setting("icon");
    return std::ranges::count(story.assets, icon) > 0 ? story_folder / icon : data_folder / kDefaultIcon;
}

std::vector<fs::path> write_release(const ir::Story& story, const Release& release, const Steps& steps) {
    return Packer(story, release, steps).run();
}

}  // namespace ssf::pack
