#include "compiler/tools/import/renpy/context.h"

#include <algorithm>

#include "compiler/tools/import/renpy/types.h"

namespace ssf::import::renpy {

namespace {

bool worsen(Function& function, Loss::Weight weight) {
    if (function.worst && *function.worst <= weight) return false;
    function.worst = weight;
    return true;
}

}  // namespace

void Output::line(std::string_view code) {
    if (!code.empty()) text.append(depth * 4, ' ').append(code);
    text += '\n';
    sources.insert(sources.end(), static_cast<std::size_t>(std::ranges::count(code, '\n')) + 1, source);
}

void Output::open(std::string_view head) {
    line(std::string(head) + " {");
    ++depth;
}

void Output::reopen(std::string_view head) {
    --depth;
    open("} " + std::string(head));
}

void Output::close() {
    --depth;
    line("}");
}

void Output::blank() {
    if (!text.empty() && !text.ends_with("\n\n") && !text.ends_with("{\n")) line("");
}

void Output::comment(std::string_view words) {
    std::string code = words.empty() ? "//" : "// " + std::string(words);
    std::ranges::replace(code, '\n', ' ');
    line(code);
}

void Output::comments(const Line& line) {
    if (line.blank_before) blank();
    for (const std::string_view words : line.comments) comment(words.substr(words.starts_with(' ') ? 1 : 0));
}

void Output::append(const Output& other) {
    const Line* const own = source;
    std::size_t at = 0;
    for (const Line* theirs : other.sources) {
        const std::size_t end = other.text.find('\n', at);
        source = theirs != nullptr ? theirs : own;
        line(std::string_view(other.text).substr(at, end - at));
        at = end + 1;
    }
    source = own;
}

Context::Context(std::filesystem::path game_folder, const std::vector<Script>& all,
                 const std::unordered_set<const Line*>& refused)
    : game(std::move(game_folder)), scripts(all), story(std::make_unique<Story>()), refused_(refused) {}

Context::~Context() = default;

bool Context::refused(const Line& line) const { return refused_.contains(story->real(&line)); }

std::size_t Context::lose(const Line& line, Loss::Weight weight, std::string_view what) {
    const auto [entry, is_new] = listed_.try_emplace({story->real(&line), std::string(what)}, imported.losses.size());
    if (is_new) imported.losses.push_back({weight, std::string(line.file), line.number, std::string(what), 0});
    affect(entry->second, line);
    return entry->second;
}

std::size_t Context::stub(const Line& line, Loss::Weight weight, std::string_view what) {
    out->comment("Not converted: " + std::string(what));
    for (const std::string& row : original(*story->real(&line))) out->comment(row);
    return lose(line, weight, what);
}

void Context::affect(std::size_t loss, const Line& statement) {
    lost_.insert(&statement);
    lost_.insert(story->real(&statement));
    affected_.emplace(loss, story->real(&statement));
    if (story->function != nullptr) worsen(*story->function, imported.losses[loss].weight);
}

void Context::count() {
    story->function = nullptr;
    for (bool spread = true; spread;) {
        spread = false;
        for (const Use& use : story->uses) {
            if (use.callee->worst && use.caller != nullptr) spread = worsen(*use.caller, *use.callee->worst) || spread;
        }
    }
    for (const Use& use : story->uses) {
        if (!use.callee->worst || use.line == nullptr) continue;
        const std::string what = "the function `" + use.callee->python + "` is converted only in part";
        affect(lose(*use.callee->line, *use.callee->worst, what), *use.line);
    }
    for (const auto& [loss, line] : affected_) imported.losses[loss].statements += story->statements.count(line);
    for (Loss& loss : imported.losses) loss.statements = std::max<std::size_t>(loss.statements, 1);
    imported.statements = story->statements.size();
    imported.converted = static_cast<std::size_t>(
        std::ranges::count_if(story->statements, [&](const Line* line) { return !lost(*line); }));
}

const Expr* Context::defined(std::string_view name) const {
    const auto found = story->defines.find(name);
    return found == story->defines.end() ? nullptr : &found->second;
}

const Character* Context::character(std::string_view name) const {
    const auto found = story->characters.find(name);
    return found == story->characters.end() ? nullptr : &found->second;
}

std::string Context::fresh_name(std::string_view wanted) {
    std::string name = story->names.fresh(wanted);
    story->runnable.insert(name);
    return name;
}

std::string Context::push_local(const std::string& name, const Type& type) {
    Variable& local = story->locals.emplace_back();
    const Line* const loop = story->rehearsing && out != nullptr ? out->source : nullptr;
    if (loop != nullptr) local = story->past_locals[{loop, name}];
    local.line = loop;
    local.python = name;
    local.name = story->names.of(name);
    local.type = joined(type, local.type).value_or(type);
    return local.name;
}

void Context::pop_local() {
    const Variable& local = story->locals.back();
    if (local.line != nullptr) story->past_locals[{local.line, local.python}] = local;
    story->locals.pop_back();
}

void Context::note_assignment(const Expr& target, const Expr& value) { story->noted.emplace_back(target, value); }

void give_up(Context& context, const Line& line, std::string_view what, bool header) {
    Story& story = *context.story;
    const Blame blame = std::move(story.blame);
    story.blame = {};
    if (story.rehearsing) return;
    story.stubs.push_back(&line);
    std::string cause(what);
    if (context.refused(line)) {
        cause = "SSF does not allow this here";
    } else if (blame.line != nullptr) {
        cause = blame.what;
    }
    const bool own = blame.line == nullptr || context.refused(line);
    const std::size_t loss = context.lose(own ? line : *blame.line, Loss::Weight::story, cause);
    context.affect(loss, line);
    context.out->comment("Not converted: " + cause);
    if (header) return context.out->comment(line.text + ':');
    for (const std::string& row : original(line)) context.out->comment(row);
    for (const Line& inner : line.block) {
        if (story.statements.contains(&line)) story.statements.insert(&inner);
        context.affect(loss, inner);
    }
}

std::string support(Context& context, const std::string& wanted, std::string_view code) {
    Story& story = *context.story;
    if (story.rehearsing) return wanted;
    const auto [entry, is_new] = story.support.try_emplace(wanted);
    if (!is_new) return entry->second;
    entry->second = story.names.fresh(wanted);
    std::string text(code);
    story.support_text.blank();
    story.support_text.line(text.replace(text.find("{}"), 2, entry->second));
    return entry->second;
}

}  // namespace ssf::import::renpy
