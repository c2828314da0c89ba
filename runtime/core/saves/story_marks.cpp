#include "runtime/core/saves/story_marks.h"

#include <algorithm>

#include "runtime/value/hash.h"

namespace ssf::core {
namespace {

// The lowest keys are a sample that is small, and likely to outlast any patch.
constexpr std::size_t kSample = 8;

void add_to_sample(std::vector<Word>& lowest, Word key) {
    if (lowest.size() == kSample && key >= lowest.back()) return;
    const auto place = std::lower_bound(lowest.begin(), lowest.end(), key);
    if (place == lowest.end() || *place != key) lowest.insert(place, key);
    lowest.resize(std::min(lowest.size(), kSample));
}

template <class Visit>
void each_name(const Program& program, const Visit& visit) {
    for (const abi::Scene& scene : program.story.scenes) visit(key_of(program.str(scene.name)));
    for (const abi::Variable& variable : program.story.variables) {
        if (variable.role != abi::Variable::once && variable.role != abi::Variable::hidden)
            visit(key_of(program.str(variable.name)));
    }
}

bool shares_names(const Program& program, const std::vector<Word>& sample) {
    constexpr std::size_t kFewest = 4;
    std::vector<Word> missing = sample;
    each_name(program, [&](Word key) { std::erase(missing, key); });
    return sample.size() >= kFewest && missing.size() <= sample.size() / 4;
}

// Whether most of the last pauses are there with much the same words.
bool shares_trail(Finder& finder, const SaveFile& file) {
    const auto alike = std::ranges::count_if(file.trail, [&](const SavedPause& pause) {
        const std::vector<Ref>& path = file.positions[pause.position].path;
        return !path.empty() && finder.reads_alike(path[0]);
    });
    return 2 * alike > std::ssize(file.trail);
}

}  // namespace

bool has_line(const abi::Story& story, Word key) {
    return std::any_of(story.ops.begin(), story.ops.end(), [&](const abi::Op& op) { return op.key == key; });
}

StoryMarks marks_of(const Program& program) {
    StoryMarks marks{program.hash(),
                     std::string(program.setting("story_id")),
                     std::string(program.setting("quest_name")),
                     0,
                     {},
                     {}};
    for (const abi::Op& op : program.story.ops) {
        const abi::OpKind kind = op.kind();
        if (kind == abi::OpKind::line || kind == abi::OpKind::say || kind == abi::OpKind::popup)
            add_to_sample(marks.lines, op.key);
        marks.structure += op.key != 0 ? 1 : 0;
    }
    for (const abi::Statement& statement : program.story.statements) marks.structure += statement.before;
    each_name(program, [&](Word key) {
        add_to_sample(marks.names, key);
        marks.structure += key;
    });
    return marks;
}

bool is_of_this_story(const Program& program, Names& names, Finder& finder, const SaveFile& file) {
    const StoryMarks& saved = file.story;
    const std::string_view id = program.setting("story_id"), title = program.setting("quest_name");
    if (!id.empty() && !saved.id.empty()) return id == saved.id;
    if (!title.empty() && title == saved.title) return true;
    const bool retitled = !title.empty() && !saved.title.empty();
    std::size_t kept = 0;
    for (const Word key : saved.lines) {
        if (has_line(program.story, key) && ++kept > (retitled ? saved.lines.size() / 2 : 0)) return true;
    }
    if (saved.structure == marks_of(program).structure) return true;
    if (retitled) return false;
    if (shares_names(program, saved.names) || shares_trail(finder, file)) return true;
    if (saved.lines.size() == kSample || !file.checkpoint || !file.checkpoint->entering) return false;
    // With so few lines, a patch may well have changed them all.
    return names.scene(file.checkpoint->entering->target.scene) != kNone ||
           std::ranges::any_of((file.now ? *file.now : *file.checkpoint).visits,
                               [&](const SavedVisits& one) { return names.scene(one.scene) != kNone; });
}

}  // namespace ssf::core
