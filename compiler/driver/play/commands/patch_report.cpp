#include "compiler/driver/play/commands/patch_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <unordered_set>

#include "compiler/base/counted.h"
#include "compiler/driver/play/commands/searching.h"
#include "compiler/driver/play/patch_trial.h"
#include "compiler/driver/play/playable.h"
#include "runtime/core/machine/program.h"
#include "runtime/value/unicode.h"

namespace ssf::driver {
namespace {

using TrialFinding = PatchTrial::Finding;

std::string shown_place(const Compiled& story, Place place) {
    const auto is_it = [&](const auto& file) { return file->source->name() == place.file; };
    const auto found = std::ranges::find_if(story.ast.files, is_it);
    return fmt::format("{}:{}", found != story.ast.files.end() ? (*found)->source->path() : std::string(place.file),
                       place.line);
}

class PatchPrinter {
public:
    PatchPrinter(const Compiled& old, const Compiled& patched, const NameIndex& index)
        : old_(old), patched_(patched), index_(index) {
        for (const auto& file : old.ast.files) {
            for (std::uint32_t line = 1; line <= file->source->line_count(); ++line)
                old_lines_.insert(trim(file->source->line_text(line)));
        }
    }

    // Returns whether it is an error.
    bool print(const TrialFinding& finding) const {
        const std::string saves = counted(finding.saves, "save");
        const std::string made = fmt::format("{}, {}made at {}", saves, finding.saves == 1 ? "" : "the first ",
                                             shown_place(old_, finding.made_at));
        const LoadResult::Change& change = finding.change;
        switch (finding.kind) {
            case TrialFinding::Kind::lost_place:
                return say(finding.place, "error", "a place is lost, and play goes back to here", "lost-place", made);
            case TrialFinding::Kind::lost_value:
                return say(cause_of(finding), "error", to_string(change), "lost-value", made);
            case TrialFinding::Kind::changed_value:
                return say(cause_of(finding), "warning", to_string(change), "changed-value", made);
            case TrialFinding::Kind::reworded:
                return say(finding.place, "warning",
                           fmt::format("the {} \"{}\" is now \"{}\", and counts as the same", change.name, change.was,
                                       change.now),
                           "reworded", "if it is a new one, give it a higher `version=`");
            case TrialFinding::Kind::not_replayed:
                break;
        }
        return say(
            finding.place, "note",
            change.name.empty()
                ? "a replay stops here, so later saves keep their values and lose their rollback"
                : "a replay would not be true to saves from here on, so they keep their values and lose their rollback",
            "not-replayed", made);
    }

private:
    bool say(Place place, std::string_view severity, std::string_view message, std::string_view kind,
             std::string_view more) const {
        fmt::print("{}: {}: {} [{}]\n    {}\n", shown_place(patched_, place), severity, message, kind, more);
        return severity == "error";
    }

    // The line that names the variable, best of all one that the patch wrote and that lies between the two pauses.
    Place cause_of(const TrialFinding& finding) const {
        Place best = finding.place;
        int most = 0;
        for (const NameIndex::Use& use : index_.uses) {
            const NameIndex::Symbol& symbol = index_.symbols[use.symbol];
            const bool is_local = symbol.role == NameIndex::Role::local || symbol.role == NameIndex::Role::parameter;
            const std::string name = symbol.scene.empty() || is_local ? symbol.name : symbol.scene + '.' + symbol.name;
            if ((!is_local && symbol.role != NameIndex::Role::variable) || name != finding.change.name ||
                use.span.source == nullptr)
                continue;
            const Place place{use.span.source->name(), use.span.line()};
            const bool is_new = !old_lines_.contains(trim(use.span.source->line_text(place.line)));
            const bool after = place.file == finding.since.file && place.line >= finding.since.line;
            const bool before = place.file == finding.place.file && place.line < finding.place.line;
            const int score = (is_new ? 3 : 0) + (after && before ? 2 : after && is_new ? 1 : 0);
            if (score > most) best = place;
            most = std::max(most, score);
        }
        return best;
    }

    const Compiled& old_;
    const Compiled& patched_;
    const NameIndex& index_;
    std::unordered_set<std::string_view> old_lines_;
};

// The names of a table's rows, with those that they used to have if `old_too`.
std::set<std::string_view> rows_of(const ir::Story& story, std::string_view table, bool old_too) {
    std::set<std::string_view> names;
    for (const abi::TypeInfo& type : story.types) {
        if (abi::kind_of(type.id) != abi::Type::enumeration || story.str(type.name) != table) continue;
        for (const abi::TypePart& row : story.view().parts_of(type.id)) {
            names.insert(story.str(row.name));
            for (std::string_view was = story.str(row.was); old_too && !was.empty();)
                names.insert(core::take_name(was));
        }
    }
    return names;
}

// The routes cover lines and not rows, so a save may hold one that none of them met.
void report_removed_rows(const Compiled& old, const Compiled& patched) {
    for (const auto& file : patched.ast.files) {
        for (const ast::Record& table : file->declarations.records) {
            const std::set<std::string_view> kept = rows_of(*patched.story, table.name.text, true);
            for (const std::string_view row : rows_of(*old.story, table.name.text, false)) {
                if (kept.contains(row)) continue;
                fmt::print(
                    "{}:{}: warning: `{}.{}` is gone, and saves that hold it lose it [removed-row]\n"
                    "    if it has a new name, keep the old one with `was`\n",
                    file->source->path(), table.name.span.line(), table.name.text, row);
            }
        }
    }
}

// Only its script is needed, and its warnings are past mending.
Compiled compile_old(const std::string& path) {
    StoryOptions options;
    options.path = path;
    options.check.allow_missing_assets = true;
    Compiled compiled = compile(options);
    return compiled.story ? std::move(compiled) : compile_or_exit(options);
}

}  // namespace

int report_patch(StoryOptions story, const std::string& old_path, const explore::Limits& limits) {
    NameIndex index;
    story.check.index = &index;
    const Compiled old = compile_old(old_path), patched = compile_or_exit(story);
    const Playable before = make_playable(*old.story), after = make_playable(*patched.story);
    explore::Options options;
    options.limits = limits;
    options.cover = true;
    const explore::Report report = search_story(*before, study_of(*old.story), options);

    PatchTrial trial(*before, *after);
    try {
        for (const explore::Route& route : report.cover) trial.play(route);
        for (const explore::Ending& ending : report.endings) trial.play(ending.route.value_or(explore::Route{}));
        if (trial.outcomes().empty()) trial.play({});
    } catch (const SaveError& error) {
        fmt::print("{}: error: {} [refused]\n    give both versions the same `story_id` in the manifest\n", story.path,
                   error.what());
        return kStoryIsWrong;
    }

    report_removed_rows(old, patched);
    const PatchPrinter printer(old, patched, index);
    bool failed = false;
    for (const TrialFinding& finding : trial.findings()) failed = printer.print(finding) || failed;
    std::size_t total = 0;
    std::string counts;
    for (const auto& [outcome, count] : trial.outcomes()) {
        total += count;
        counts += fmt::format("{} {} {}", counts.empty() ? ":" : ",", count, to_string(outcome));
    }
    fmt::print("{}, from routes that reach {} of {} old lines{}\n", counted(total, "save"), report.lines_reached,
               report.lines, counts);
    return failed ? kStoryIsWrong : kFine;
}

}  // namespace ssf::driver
