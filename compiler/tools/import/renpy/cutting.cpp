// Cuts the scripts into runs of statements that are entered only at the top.

#include <algorithm>

#include "compiler/tools/import/renpy/declarations.h"
#include "compiler/tools/import/renpy/functions.h"
#include "compiler/tools/import/renpy/labels.h"

namespace ssf::import::renpy {
namespace {

bool is_clause(std::string_view word) { return word == "elif" || word == "else"; }

// Notes the names that something may go to. A menu's name that is not among them need not start a run.
void find_mentions(Story& story, std::span<const Line> lines, std::set<std::string, std::less<>>& targets) {
    for (const Line& line : lines) {
        Cursor in(line);
        if (in.keyword("jump") || in.keyword("call")) {
            const std::string_view name = in.dotted_name();
            targets.emplace(name.substr(name.rfind('.') + 1));
        }
        const std::string_view text = line.text;
        const bool is_code = line.colon ? !text.starts_with('"')
                                        : text.find_first_of("=(") != std::string_view::npos || in.position() > 0;
        for (std::size_t at = is_code ? text.find_first_of("\"'") : text.size(); at < text.size();
             at = text.find_first_of("\"'", at)) {
            const std::size_t end = std::min(end_of_string(text, at), text.size());
            Cursor inside(text.substr(at + 1, end - at - std::min<std::size_t>(2, end - at)));
            const std::string_view name = inside.dotted_name();
            const bool stem = inside.symbol("%") || inside.symbol("{") || Cursor(text.substr(end)).symbol("+");
            if (!name.empty() && stem) story.stems.emplace(name);
            if (!name.empty() && inside.at_end()) story.quoted.emplace(name);
            at = end;
        }
        find_mentions(story, line.block, targets);
    }
}

class Cutter {
public:
    explicit Cutter(Context& context) : context_(context), story_(*context.story) {
        for (const Script& script : context.scripts) find_mentions(story_, script.lines, targets_);
        for (const std::string& name : story_.quoted) targets_.insert(name.substr(name.rfind('.') + 1));
    }

    void cut(const Script& script) {
        scope_.clear();
        mark(script.lines, true);
        link(script.lines, nullptr);
    }

private:
    Label& start(const Line& line, const std::string& name) {
        Label& label = story_.labels.emplace_back();
        label.python = name;
        label.line = &line;
        label.top = top_;
        label.scope = scope_;
        story_.starts[&line] = &label;
        return label;
    }

    void start_named(const Line& line, std::string_view written, Cursor& in) {
        if (written.empty()) throw BadInput(std::string(line.file), line.number, "this label has no name");
        const std::string name = (written.starts_with('.') ? scope_ : "") + std::string(written);
        scope_ = name.substr(0, name.find('.'));
        Label& label = start(line, name);
        if (const auto [first, is_new] = story_.labels_by_name.try_emplace(name, &label); !is_new) {
            const Line& other = *first->second->line;
            throw BadInput(std::string(line.file), line.number,
                           "the label `" + name + "` is already at " + std::string(other.file) + ':' +
                               std::to_string(other.number));
        }
        if (!line.text.starts_with("label")) return;
        auto parameters = read_parameters(story_, in.parenthesised().value_or("()"));
        if (!parameters) context_.lose(line, Loss::Weight::story, "the parameters of `" + name + '`');
        if (parameters) label.parameters = std::move(*parameters);
    }

    [[nodiscard]] bool holds_label(const Line& line) const {
        return std::ranges::any_of(line.block,
                                   [&](const Line& inner) { return is_named(inner) || holds_label(inner); });
    }

    [[nodiscard]] bool is_named(const Line& line) const {
        Cursor in(line);
        const std::string_view word = in.word();
        const std::string_view name = word == "label" || word == "menu" ? in.dotted_name() : "";
        return word == "label" ||
               (word == "menu" && !name.empty() && targets_.contains(name.substr(name.rfind('.') + 1)));
    }

    // Gives whether a run starts in the block.
    bool mark(std::span<const Line> block, bool top) {
        const std::string outer_scope = scope_;  // A label names the scope only for the rest of its own block.
        bool any = false;
        bool resumes = false;  // The statement before holds a label, which runs on into this one.
        for (const Line& line : block) {
            if (top) top_ = &line;
            if (is_declaration(line)) continue;
            Cursor in(line);
            const std::string_view word = in.word();
            const bool named = is_named(line);
            if (named) {
                start_named(line, in.dotted_name(), in);
            } else if ((resumes && !is_clause(word)) || (word == "while" && holds_label(line))) {
                start(line, scope_ + (word == "while" ? "_loop" : "_continued"));
            }
            resumes = resumes && is_clause(word);
            if (word == "menu") {
                for (const Line& option : line.block) resumes = mark(option.block, false) || resumes;
            } else if (word == "label" || word == "if" || word == "while" || is_clause(word)) {
                resumes = mark(line.block, false) || resumes;
            }
            any = any || named || resumes;
        }
        scope_ = outer_scope;
        return any;
    }

    void link(std::span<const Line> block, Label* after) {
        Label* following = after;
        for (std::size_t at = block.size(); at-- > 0;) {
            const Line& line = block[at];
            const auto found = story_.starts.find(&line);
            Label* label = found == story_.starts.end() ? nullptr : found->second;
            const std::string_view word = Cursor(line).word();
            link(line.block, word == "while" && label != nullptr ? label : following);
            if (label == nullptr) continue;
            if (word == "label") label->body = line.block;
            label->rest = block.subspan(word == "label" ? at + 1 : at);
            label->next = after;
            following = label;
        }
    }

    Context& context_;
    Story& story_;
    std::set<std::string, std::less<>> targets_;
    std::string scope_;
    const Line* top_ = nullptr;
};

}  // namespace

void find_labels(Context& context) {
    Cutter cutter(context);
    for (const Script& script : context.scripts) cutter.cut(script);
    context.story->by_name.python = "named_label";
}

}  // namespace ssf::import::renpy
