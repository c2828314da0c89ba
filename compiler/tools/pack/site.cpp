#include "compiler/tools/pack/site.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "compiler/base/files.h"
#include "compiler/tools/pack/font_subset.h"
#include "compiler/tools/pack/pieces.h"
#include "runtime/languages/menu_words.h"
#include "runtime/value/font_names.h"
#include "runtime/value/hash.h"

namespace ssf::pack {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

// Any two parts in a row hold more than one share, so there are at most twice this many. itch.io takes 1,000 files.
constexpr std::uint64_t kMostShares = 400, kSmallestShare = 256 << 10, kLargestFile = 1 << 30;

std::string as_html(std::string_view text) {
    std::string html;
    for (const char one : text) {
        const bool is_special = std::string_view("<>&\"'").find(one) != std::string_view::npos;
        html += is_special ? fmt::format("&#{};", static_cast<int>(one)) : std::string(1, one);
    }
    return html;
}

// In ASCII, with no `<` that could end the element that it stands in.
std::string as_script(const Json& json) {
    std::string script;
    for (const char one : json.dump(-1, ' ', true, Json::error_handler_t::replace))
        script += one == '<' ? "\\u003c" : std::string(1, one);
    return script;
}

// In one pass, so that a value is never taken for a blank.
std::string filled(std::string_view page, const std::map<std::string, std::string>& blanks) {
    std::string out;
    while (!page.empty()) {
        const auto blank = std::ranges::find_if(blanks, [&](const auto& one) { return page.starts_with(one.first); });
        out += blank != blanks.end() ? std::string_view(blank->second) : page.substr(0, 1);
        page.remove_prefix(blank != blanks.end() ? blank->first.size() : 1);
    }
    return out;
}

// Thai, Lao, Burmese and Khmer.
bool needs_word_lists(char32_t one) {
    return (one >= 0xE00 && one <= 0xEFF) || (one >= 0x1000 && one <= 0x109F) || (one >= 0x1780 && one <= 0x17FF);
}

// The second font of `a.ttc` is `a.1.ttc`.
std::string member_name(const std::string& file, unsigned member) {
    const std::size_t dot = std::min(file.rfind('.'), file.size());
    return member == 0 ? file : fmt::format("{}.{}{}", file.substr(0, dot), member, file.substr(dot));
}

// Files, one after another.
struct Part {
    Json files = Json::array();
    std::string bytes;
    bool shrinks = false;

    void add(const std::string& path, std::string_view contents) {
        files.push_back(Json::array({path, contents.size()}));
        bytes += contents;
        shrinks = shrinks || !is_compressed(path);
    }
};

class SiteWriter {
public:
    SiteWriter(const ir::Story& story, const Release& release, const PackedFonts& fonts, fs::path into)
        : story_(story), release_(release), fonts_(fonts), into_(std::move(into)), left_(release.assets) {}

    Names write(const fs::path& player, const std::string& icon) {
        Part engine, start, title;
        engine.add("/player.wasm", read_file(player / "player.wasm"));
        if (fs::exists(player / "story.image")) start.add("/story.image", read_file(player / "story.image"));
        if (std::ranges::any_of(fonts_.characters, needs_word_lists))
            start.add("/word_lists.dat", read_file(player / "word_lists.dat"));
        add_system_fonts(start);
        add_fonts_and_themes(start);
        for (const std::string& name : title_pictures()) take(name, title);
        start.add("/parts.json", later_parts().dump(-1, ' ', false, Json::error_handler_t::replace));

        const auto setting = [&](std::string_view key, std::string_view otherwise) {
            return story_.setting(key).empty() ? otherwise : story_.setting(key);
        };
        const std::string_view name = setting("quest_name", release_.name);
        const Json config = {{"name", name},
                             {"id", setting("story_id", name)},
                             {"script", put(read_file(player / "player.js"), "js")},
                             {"first", {put(std::move(engine)), put(std::move(start)), put(std::move(title))}},
                             {"retrying", word("The download failed. Trying again…")},
                             {"cannotRun", word("This browser cannot run the game.")}};
        const std::map<std::string, std::string> blanks = {
            {"@TITLE@", as_html(name)}, {"@ICON@", as_html(icon)}, {"@CONFIG@", as_script(config)}};
        write_if_changed(into_ / kSitePage, filled(read_file(player / "page.html"), blanks));
        written_.insert(kSitePage);
        return std::move(written_);
    }

private:
    std::string_view word(MenuLabel label) const {
        const MenuTranslation* menus = built_in_menus(story_.setting("language"));
        return (menus != nullptr ? *menus : kMenuWords)[label.index];
    }

    // Named by its contents, so that a browser may keep it for good, and through a new release.
    std::string put(std::string_view bytes, std::string_view extension) {
        std::string name = fmt::format("{}/{:016x}.{}", kSiteFolder, hash_bytes(bytes), extension);
        write_if_changed(into_ / name, bytes);
        written_.insert(name);
        return name;
    }

    // A host may unpack a file named .gz by itself, or may not.
    Json put(Part part) {
        const std::string packed = gzipped(std::move(part.bytes), part.shrinks);
        return {{"url", put(packed, "bin")}, {"size", packed.size()}, {"files", std::move(part.files)}};
    }

    void take(const std::string& name, Part& part) {
        if (left_.erase(name) > 0) part.add("/game/" + name, read_file(release_.story_folder / name));
    }

    void add_system_fonts(Part& part) const {
        for (const auto& [file, members] : fonts_.members) {
            for (const unsigned member : members)
                part.add("/fonts/" + member_name(file, member),
                         subset_of(fonts_.files.at(file), member, fonts_.characters));
        }
        std::string list;
        for (const std::string_view line : split(fonts_.list, "\n")) {
            const std::string file(line.substr(0, line.find('\t')));
            for (const unsigned member : fonts_.members.at(file))
                list.append(member_name(file, member)).append(line.substr(file.size())) += '\n';
        }
        part.add(fmt::format("/fonts/{}", kPackedFontList), list);
    }

    // The player reads these without waiting.
    void add_fonts_and_themes(Part& part) {
        for (const std::string& name : release_.assets) {
            if (fs::path(name).filename() == "theme.json") take(name, part);
            if (!is_font_file(name)) continue;
            const fs::path file = release_.story_folder / name;
            for (unsigned member = 0; member < std::max(members_of(file), 1U); ++member)
                part.add("/game/" + member_name(name, member), subset_of(file, member, fonts_.characters));
            left_.erase(name);
        }
    }

    std::vector<std::string> assets_of(const abi::Scene& scene) const {
        std::vector<std::string> names;
        names.reserve(scene.asset_count);
        for (abi::Word at = 0; at < scene.asset_count; ++at)
            names.emplace_back(story_.str(story_.scene_assets[scene.first_asset + at]));
        return names;
    }

    std::vector<std::string> title_pictures() const {
        const std::vector<std::string> opening = assets_of(story_.scenes[story_.header.start_scene]);
        const auto picture =
            std::ranges::find_if(opening, [](const std::string& one) { return one.starts_with("graphics/"); });
        std::vector<std::string> names = {picture != opening.end() ? *picture : "", ""};
        apply_theme_string(release_.story_folder / "theme.json", "title.background", names[0]);
        apply_theme_string(release_.story_folder / "theme.json", "title.logo", names[1]);
        return names;
    }

    // What a scene uses lies together, in the order of its use.
    Json later_parts() {
        std::vector<std::string> order = assets_of(story_.scenes[story_.header.start_scene]);
        for (const abi::Scene& scene : story_.scenes) std::ranges::move(assets_of(scene), std::back_inserter(order));
        order.insert(order.end(), left_.begin(), left_.end());
        std::uint64_t total = 0;
        for (const std::string& name : left_) total += size_of(name);
        const std::uint64_t share = std::max(total / kMostShares, kSmallestShare);
        Json parts = Json::array();
        Part part;
        for (const std::string& name : order) {
            if (!left_.contains(name)) continue;
            if (!part.files.empty() && part.bytes.size() + size_of(name) > share)
                parts.push_back(put(std::exchange(part, {})));
            take(name, part);
        }
        if (!part.files.empty()) parts.push_back(put(std::move(part)));
        return parts;
    }

    std::uint64_t size_of(const std::string& name) const {
        const std::uint64_t size = fs::file_size(release_.story_folder / name);
        if (size > kLargestFile)
            throw std::runtime_error(fmt::format("`{}` is over 1 GB, which is too large for a browser", name));
        return size;
    }

    const ir::Story& story_;
    const Release& release_;
    const PackedFonts& fonts_;
    fs::path into_;
    Names left_;  // The assets that are in no part yet.
    Names written_;
};

}  // namespace

Names write_site(const ir::Story& story, const Release& release, const PackedFonts& fonts, const fs::path& player,
                 const std::string& icon, const fs::path& into) {
    return SiteWriter(story, release, fonts, into).write(player, icon);
}

}  // namespace ssf::pack
