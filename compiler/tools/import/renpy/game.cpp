// The order of the work: survey, rehearse, write, and check.
//
// SSF's checker has the last word on what may stand where. Each error is traced to the line of Ren'Py that it came
// from, and the game is converted again with those lines stubbed.

#include "compiler/tools/import/renpy/game.h"

#include <algorithm>

#include "compiler/check/check.h"
#include "compiler/parse/load.h"
#include "compiler/parse/parse.h"
#include "compiler/tools/import/renpy/declarations.h"
#include "compiler/tools/import/renpy/labels.h"
#include "compiler/tools/import/renpy/look.h"
#include "compiler/tools/import/renpy/player.h"
#include "compiler/tools/import/renpy/rows.h"
#include "compiler/tools/import/renpy/translations.h"
#include "compiler/tools/import/renpy/types.h"
#include "compiler/tools/import/renpy/unfold.h"

namespace ssf::import::renpy {
namespace {

constexpr std::size_t kMostRehearsals = 40, kMostTries = 12;
constexpr const char* kGlobalsFile = "globals.ssf";

// SSF would skip a hidden file.
std::string script_name(std::string_view file) {
    std::string name = std::string(file.substr(0, file.rfind('.'))) + ".ssf";
    for (std::size_t at = 0; at < name.size(); ++at) {
        if (name[at] == '.' && (at == 0 || name[at - 1] == '/')) name[at] = '_';
    }
    return name;
}

void write_scripts(Context& context) {
    Story& story = *context.story;
    auto label = story.labels.begin();
    for (const Script& script : context.scripts) {
        context.out = &context.files[script_name(script.file)];
        bool reached = false;
        for (const Line& line : script.lines) {
            write_declarations(context, line);
            for (; label != story.labels.end() && label->top == &line; ++label, reached = true)
                write_label(context, *label);
            if (!reached && !is_declaration(line) && !story.rehearsing) {
                context.out->comments(line);
                context.stub(line, Loss::Weight::looks, "a statement that is in no label");
            }
        }
        context.out->comments({{}, 0, "", false, true, script.last_comments, {}});
    }
    context.out = &context.files[kGlobalsFile];
    write_globals(context);
}

void settle_types(Story& story) {
    const auto settle_all = [&](auto& variables) {
        for (Variable& variable : variables) {
            settle(story, variable.type);
            widen(story, variable, {});
        }
    };
    const auto settle_function = [&](Function& function) {
        settle_all(function.parameters);
        for (auto& local : function.locals) settle(story, local.second.type);
        if (function.has_result()) settle(story, function.result.type);
    };
    for (auto& [name, variable] : story.variables) {
        std::span<Variable> one(&variable, 1);
        settle_all(one);
    }
    for (Label& label : story.labels) settle_all(label.parameters);
    for (auto& function : story.functions) settle_function(function.second);
    for (auto& [name, type] : story.classes) {
        settle_all(type.fields);
        for (auto& method : type.methods) settle_function(method.second);
    }
}

void rehearse(Context& context) {
    Story& story = *context.story;
    story.changed = true;
    for (std::size_t round = 0; round < kMostRehearsals && story.changed; ++round) {
        story.changed = story.unfilled = false;
        write_scripts(context);
        for (const auto& [target, value] : story.noted) context.assign(target, value);
        write_passages(context);
        find_actions(context);
        if (!story.changed || round > kMostRehearsals / 2) story.learn(story.settled);
        if (story.settled) settle_types(story);
        if (!story.changed && story.unfilled) story.learn(story.types_final);
        context.files.clear();
    }
    story.rehearsing = false;
}

void write_start(Context& context) {
    Story& story = *context.story;
    for (const char* name : {"splashscreen", "before_main_menu", "main_menu", "after_load", "quit"}) {
        if (const Label* label = find_label(story, name)) {
            context.lose(*label->line, Loss::Weight::looks,
                         "Ren'Py runs the label `" + label->python + "` by itself, and SSF does not");
        }
    }
    Label* start = find_label(story, "start");
    if (start == nullptr) {
        throw BadInput(context.scripts.empty() ? "script.rpy" : std::string(context.scripts[0].file), 1,
                       "the game has no `label start`");
    }
    context.imported.settings["init_scene"] = entrance(context, *start);
}

void write_game(Context& context, bool translated) {
    Story& story = *context.story;
    survey_declarations(context);
    find_labels(context);
    if (translated || context.defined("config.auto_voice") != nullptr) find_ids(context);
    context.look->survey();
    rehearse(context);
    name_labels(context);
    write_start(context);
    write_scripts(context);
    context.look->finish();
    context.out = &context.files[kGlobalsFile];
    write_passages(context);
    context.out->blank();
    context.out->source = nullptr;
    context.out->append(story.support_text);
    write_rows(context);
    write_player(context);
    std::erase_if(context.files, [](const auto& file) { return file.second.text.empty(); });
}

// The new story as the compiler would load it, though none of it is on disk yet.
ast::Story load(const Context& context, Diagnostics& diagnostics) {
    const auto source = [](const std::string& name, const std::string& text) {
        return std::make_shared<const Source>(name, name, text);
    };
    ast::Story story;
    for (const auto& [name, file] : context.files) story.files.push_back(parse(source(name, file.text), diagnostics));
    story.manifest = parse_manifest(source("manifest.smf", "sl_version_req = 2.1.0;"), diagnostics);
    StoryLoader(".").load_library(story, diagnostics);
    const auto add = [&](const auto& file) {
        if (file.first.starts_with("fonts/")) story.player_files.push_back(file.first);
        if (is_asset(file.first)) story.assets.push_back(file.first);
    };
    std::ranges::for_each(context.imported.copies, add);
    std::ranges::for_each(context.imported.texts, add);
    std::ranges::sort(story.assets);
    std::ranges::sort(story.player_files);
    return story;
}

const Line* source_of(const Context& context, Span span) {
    const auto file = span.source != nullptr ? context.files.find(span.source->name()) : context.files.end();
    if (file == context.files.end() || span.line() > file->second.sources.size()) return nullptr;
    return context.story->real(file->second.sources[span.line() - 1]);
}

// Adds the function or class, among these lines, that holds any of `stubborn`. Gives whether there is such a line.
bool refuse_holders(std::span<const Line> lines, const std::unordered_set<const Line*>& stubborn,
                    std::unordered_set<const Line*>& refused) {
    bool found = false;
    for (const Line& line : lines) {
        const bool holds = refuse_holders(line.block, stubborn, refused);
        const std::string_view word = Cursor(line).word();
        if (holds && (word == "def" || word == "class") && refused.insert(&line).second) continue;
        found = found || holds || stubborn.contains(&line);
    }
    return found;
}

// Gives whether another try could do better.
bool refuse(const Context& context, const Diagnostics& diagnostics, std::unordered_set<const Line*>& refused) {
    const std::size_t before = refused.size();
    std::unordered_set<const Line*> wrong;
    for (const Diagnostic& diagnostic : diagnostics.all()) {
        const Line* line = diagnostic.severity == Severity::error ? source_of(context, diagnostic.span) : nullptr;
        if (line != nullptr) wrong.insert(line);
    }
    refused.insert(wrong.begin(), wrong.end());
    if (refused.size() > before) return true;
    // Even their stubs are wrong where they stand.
    for (const Script& script : context.scripts) refuse_holders(script.lines, wrong, refused);
    return refused.size() > before;
}

void list_errors(Context& context, const Diagnostics& diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics.all()) {
        if (diagnostic.severity != Severity::error) continue;
        const Line* line = source_of(context, diagnostic.span);
        context.lose(line != nullptr ? *line : *find_label(*context.story, "start")->line, Loss::Weight::story,
                     "the result does not compile: " + diagnostic.message);
    }
}

void translate(Context& context, const std::vector<Script>& scripts, const ast::Story& written,
               const ir::Story& story) {
    const std::vector<strings::Passage> passages = strings::extract(written, story);
    std::vector<Original> originals;
    originals.reserve(passages.size());
    for (const strings::Passage& passage : passages)
        originals.push_back({&passage, source_of(context, passage.message().span)});
    Output unused;
    context.out = &unused;
    write_translations(context, scripts, originals);
    context.out = nullptr;
}

bool has_translations(const Script& script) {
    return std::ranges::any_of(script.lines, [](const Line& line) { return Cursor(line).keyword("translate"); });
}

}  // namespace

Imported import_game(const std::filesystem::path& folder, const std::map<std::string, std::string>& sources) {
    std::vector<Script> scripts;
    std::vector<Script> translations;
    for (const auto& [name, bytes] : sources) {
        Script script = read_lines(name, script_from(bytes, name));

        (name.starts_with("tl/") ? translations : scripts).push_back(std::move(script));
    }
    unfold(scripts);
    const bool translated = !translations.empty() || std::ranges::any_of(scripts, has_translations);
    std::unordered_set<const Line*> refused;
    for (std::size_t tries = 1;; ++tries) {
        Context context(folder, scripts, refused);
        Look look(context);
        context.look = &look;
        write_game(context, translated);
        Diagnostics diagnostics;
        const ast::Story written = load(context, diagnostics);
        CheckOptions options;
        options.list_messages = translated;
        const std::optional<ir::Story> story =
            diagnostics.has_errors() ? std::nullopt : check(written, options, diagnostics);
        if (!story && tries < kMostTries && refuse(context, diagnostics, refused)) continue;
        list_errors(context, diagnostics);
        if (story && translated) translate(context, translations, written, *story);
        context.count();
        for (auto& [name, file] : context.files) context.imported.texts[name] = std::move(file.text);
        return std::move(context.imported);
    }
}

}  // namespace ssf::import::renpy
