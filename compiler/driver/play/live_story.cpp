#include "compiler/driver/play/live_story.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "compiler/parse/parse.h"
#include "runtime/value/hash.h"

namespace ssf::driver {
namespace {

constexpr std::string_view kStatementPrefix = "console__";
constexpr std::string_view kCommandPrefix = "console_";

bool is_error(const Diagnostic& diagnostic) { return diagnostic.severity == Severity::error; }

bool is_about(const ast::Addition& addition, const Diagnostic& diagnostic) {
    return diagnostic.span.source == addition.file->source.get();
}

// The statement is one line that was just typed, so its place says nothing.
[[noreturn]] void refuse(const Diagnostics& diagnostics) {
    const Diagnostic& error = *std::ranges::find_if(diagnostics.all(), is_error);
    throw std::invalid_argument(error.hint.empty() ? error.message : fmt::format("{}; {}", error.message, error.hint));
}

std::shared_ptr<const ast::File> parse_statement(std::string_view action, std::string_view statement) {
    // On the first line, so that a story error is at `console:1`.
    const auto source =
        std::make_shared<Source>("console", "console", fmt::format("action {} {{ {}\n}}\n", action, statement));
    Diagnostics diagnostics;
    auto file = parse(source, diagnostics);
    if (diagnostics.has_errors()) refuse(diagnostics);
    if (file->declarations.routines.size() != 1 || !file->scenes.empty()) {
        throw std::invalid_argument("this `}` closes nothing");
    }
    return file;
}

}  // namespace

LiveStory::LiveStory(StoryOptions options, Backend backend)
    : options_(std::move(options)), loader_(options_.path), make_playable_(playable_maker(backend)) {
    options_.check.slots = &slots_;
}

Compiled LiveStory::check_files() {
    std::vector<ast::Addition> additions = good_.ast.additions;
    Compiled compiled;
    const auto is_broken = [&](const ast::Addition& addition) {
        return std::ranges::any_of(compiled.diagnostics.all(), [&](const Diagnostic& report) {
            return is_error(report) && is_about(addition, report);
        });
    };
    do {
        compiled = load_story(options_, loader_, good_.languages);
        compiled.ast.additions = additions;
        check_story(options_, compiled);
    } while (std::erase_if(additions, is_broken) > 0);
    for (const ast::Addition& addition : additions) {
        std::erase_if(compiled.diagnostics.all(), std::bind_front(is_about, addition));
    }
    return compiled;
}

LiveStory::Version LiveStory::read(const std::function<void()>& meanwhile) {
    auto checking =
        std::async(meanwhile ? std::launch::async : std::launch::deferred, [this] { return check_files(); });
    if (meanwhile) meanwhile();
    Compiled compiled = checking.get();
    std::string diagnostics = render(compiled.diagnostics);
    return {adopt(std::move(compiled)), std::move(diagnostics)};
}

LiveStory::Statement LiveStory::add(std::string_view scene, std::string_view statement) {
    // Named after what it does, since a save holds the name and may be loaded in another run.
    const std::string name = fmt::format("{}{:x}", kStatementPrefix, hash_bytes(statement, hash_bytes(scene)));
    const std::string action = scene.empty() ? name : fmt::format("{}.{}", scene, name);
    const auto is_it = [&](const ast::Addition& one) { return one.file->declarations.routines[0].name.text == name; };
    if (std::ranges::any_of(good_.ast.additions, is_it)) return {nullptr, action};

    Compiled compiled{good_.ast, good_.languages};
    compiled.ast.additions.push_back({std::string(scene), parse_statement(name, statement)});
    check_story(options_, compiled);
    if (!compiled.story) refuse(compiled.diagnostics);
    return {adopt(std::move(compiled)), action};
}

Playable LiveStory::adopt(Compiled compiled) {
    if (!compiled.story) return nullptr;
    Playable story = make_playable_(std::move(*compiled.story));
    good_ = std::move(compiled);
    good_.diagnostics = {};
    good_.story.reset();
    return story;
}

bool LiveStory::is_statement(std::string_view action) { return action.find(kStatementPrefix) != action.npos; }

std::vector<LiveStory::Command> LiveStory::commands() const {
    std::vector<Command> commands;
    const auto gather = [&](const ast::Declarations& declarations) {
        for (const ast::Routine& routine : declarations.routines) {
            const std::string_view action = routine.name.text;
            if (routine.role != ast::Routine::Role::action || !action.starts_with(kCommandPrefix)) continue;
            commands.push_back({std::string(action.substr(kCommandPrefix.size())), std::string(action),
                                routine.doc.substr(0, routine.doc.find('\n')), !routine.parameters.empty()});
        }
    };
    for (const auto& file : good_.ast.files) {
        gather(file->declarations);
        for (const ast::Scene& scene : file->scenes) gather(scene.declarations);
    }
    return commands;
}

}  // namespace ssf::driver
