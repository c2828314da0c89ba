#include "compiler/check/manifest.h"

#include <algorithm>

#include "compiler/check/markup_reports.h"
#include "runtime/value/numbers.h"
#include "runtime/value/unicode.h"

namespace ssf::checking {
namespace {

constexpr std::array<std::string_view, 12> kManifestKeys = {
    "sl_version_req", "init_scene", "quest_name", "resolution", "font_size",       "font_name",
    "story_id",       "version",    "icon",       "language",   "for_translators", "music_under_voice"};

// Nothing if any piece between the separators is not a whole number.
std::optional<std::vector<std::int64_t>> numbers_in(std::string_view text, std::string_view separators) {
    std::vector<std::int64_t> numbers;
    for (std::size_t from = 0; from <= text.size();) {
        const std::size_t end = std::min(text.find_first_of(separators, from), text.size());
        const auto number = parse_int(text.substr(from, end - from));
        if (!number || *number < 0) return {};
        numbers.push_back(*number);
        from = end + 1;
    }
    return numbers;
}

void bad_setting(World& world, const ast::Setting& setting, std::string hint) {
    world.diagnostics.error(Kind{"bad-setting"}, setting.value.span,
                            fmt::format("`{}` will not do for `{}`", setting.value.text, setting.key.text),
                            std::move(hint));
}

void check_version(World& world, const ast::Setting& setting) {
    auto version = numbers_in(setting.value.text, ".:");
    if (!version || version->size() > 4) return bad_setting(world, setting, "write it like 1.1.0:0");
    version->resize(3);
    if (*version <= std::vector<std::int64_t>{2, 1, 0}) return;
    world.diagnostics.error(
        Kind{"newer-language"}, setting.value.span,
        fmt::format("this story needs version {} of the language, and this is 2.1.0", setting.value.text),
        "use a newer ssfc");
}

// Returns their names, each with a space after it.
std::string offered_variables(World& world, const ast::Setting& setting) {
    std::string names;
    for (std::string_view rest = setting.value.text; !trim(rest).empty();) {
        const std::string_view written = trim(rest.substr(0, rest.find(',')));
        rest.remove_prefix(std::min(rest.size(), std::min(rest.find(','), rest.size()) + 1));
        const std::string name = to_nfc(written);
        const ValueSymbol* symbol = world.top.find(&Scope::values, name);
        const Span span = narrowed(setting.value.span, written);
        if (symbol != nullptr) world.note_value(*symbol, name, span);
        if (symbol != nullptr && symbol->value.wrong()) continue;
        if (symbol != nullptr && symbol->value.place == Place::variable && symbol->persistent == kNone &&
            !is_composite(symbol->value.type)) {
            names.append(name) += ' ';
            continue;
        }
        world.diagnostics.error(Kind{"bad-setting"}, span, fmt::format("`{}` cannot be offered to translators", name),
                                "list plain `var`s of the top level that hold one value, with commas between");
    }
    return names;
}

// Returns the value in the form that the game reads.
std::string checked_value(World& world, const ast::Setting& setting) {
    const std::string_view key = setting.key.text;
    const std::string_view value = setting.value.text;
    const auto within = [&](std::string_view separators, std::size_t count, std::int64_t least, std::int64_t most) {
        auto numbers = numbers_in(value, separators).value_or(std::vector<std::int64_t>());
        const auto fits = [&](std::int64_t number) { return number >= least && number <= most; };
        if (numbers.size() != count || !std::all_of(numbers.begin(), numbers.end(), fits)) numbers.clear();
        return numbers;
    };
    if (key == "sl_version_req") check_version(world, setting);
    if (key == "for_translators") return offered_variables(world, setting);
    if (key == "icon") return world.assets.resolve(world, kImage, value, setting.value.span);
    if (key == "init_scene") {
        const Scope* scene = world.scene(to_nfc(value), setting.value.span);
        world.out.header.start_scene = scene != nullptr ? scene->scene : 0;
    }
    if (key == "resolution") {
        if (const auto size = within("xX", 2, 64, 16384); !size.empty()) return fmt::format("{}x{}", size[0], size[1]);
        bad_setting(world, setting, "write it like 1920x1080, each side from 64 to 16384");
    }
    if (const double level = parse_float(value).value_or(-1); key == "music_under_voice" && (level < 0 || level > 1))
        bad_setting(world, setting, "write a volume from 0 to 1, such as 0.5");
    if (key == "font_size") {
        if (const auto size = within("", 1, 4, 400); !size.empty()) return fmt::format("{}", size[0]);
        bad_setting(world, setting, "write a whole number from 4 to 400");
    }
    return std::string(value);
}

void default_start(World& world) {
    if (world.scenes.empty()) {
        if (world.diagnostics.has_errors()) return;
        const Span start = world.ast.files.empty() ? Span{} : Span{world.ast.files[0]->source.get(), 0, 0};
        world.diagnostics.error(Kind{"no-scene"}, start, "this story has no scene",
                                "begin with one, such as: scene start { \"Hello.\" }");
        return;
    }
    const Scope& first = world.scenes.front();
    if (first.span.source->name() == world.scenes.back().span.source->name()) return;
    world.diagnostics.warning(Kind{"no-start-scene"}, first.span,
                              fmt::format("the story starts in `{}` only because its file comes first", first.name),
                              fmt::format("put `init_scene = {};` in manifest.smf", first.name));
}

}  // namespace

bool asks_for_new_markup(const ast::Manifest& manifest) {
    return std::ranges::any_of(manifest.settings, [](const ast::Setting& setting) {
        return setting.key.text == "sl_version_req" &&
               numbers_in(setting.value.text, ".:") >= std::vector<std::int64_t>{2, 1};
    });
}

void read_manifest(World& world) {
    Names<Span> seen;
    for (const ast::Setting& setting : world.ast.manifest.settings) {
        const std::string_view key = setting.key.text;
        if (std::find(kManifestKeys.begin(), kManifestKeys.end(), key) == kManifestKeys.end()) {
            Nearest nearest(key);
            std::string keys;
            for (const std::string_view known : kManifestKeys) {
                nearest.consider(known);
                keys.append(keys.empty() ? "the keys are " : ", ").append(known);
            }
            world.diagnostics
                .error(Kind{"unknown-setting"}, setting.key.span, fmt::format("the manifest has no key `{}`", key),
                       keys)
                .did_you_mean(nearest.best());
        } else if (const auto [first, added] = seen.try_emplace(key, setting.key.span); !added) {
            world.name_errors.duplicate(setting.key.span, key, first->second);
            world.diagnostics.all().back().hint = "remove one of them";
        } else {
            const std::string value = checked_value(world, setting);
            world.out.settings.push_back({world.intern(key), world.intern(value)});
        }
    }
    if (!seen.contains("init_scene")) default_start(world);
}

}  // namespace ssf::checking
