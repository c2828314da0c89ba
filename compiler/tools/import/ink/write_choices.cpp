// A group of choices: SSF's own `choice` where the group is all that is on offer, and otherwise offers that gather.

#include <algorithm>

#include "compiler/tools/import/ink/cursor.h"
#include "compiler/tools/import/ink/effects.h"
#include "compiler/tools/import/ink/spacing.h"
#include "compiler/tools/import/ink/writer.h"

namespace ssf::import::ink {
namespace {

using Kind = Statement::Kind;

Place& label_of(const Branch& choice) { return *choice.body[0].place; }

bool needs_statements(const Branch& choice) {
    return std::ranges::any_of(choice.conditions, acts) || !std::ranges::all_of(choice.shown, is_plain);
}

// Ink trims an option, but leaves the blanks inside it.
Code words_of(Writer& to, const Branch& choice) {
    Block pieces = choice.shown;
    const auto is_gap = [](const Statement& piece) { return piece.kind == Kind::text && is_blank(piece.text); };
    pieces.erase(pieces.begin(), std::ranges::find_if_not(pieces, is_gap));
    while (!pieces.empty() && is_gap(pieces.back())) pieces.pop_back();
    if (pieces.empty()) return zero_of(kString);
    std::string& first = pieces.front().text;
    first.erase(0, first.find_first_not_of(" \t"));
    std::string& last = pieces.back().text;
    last.erase(last.find_last_not_of(" \t") + 1);
    const auto is_firm = [](const Statement& piece) {
        return piece.kind == Kind::text || (piece.kind == Kind::value && has_words({piece}));
    };
    Code words = string_of(to, pieces);
    if (is_firm(pieces.front()) && is_firm(pieces.back()) && words.text.starts_with('"')) return words;
    return {fmt::format("\"${{trim({})}}\"", words.text), kString};
}

// Empty if it is always on offer.
Code test_of(Writer& to, const Branch& choice, bool counts) {
    Code all;
    const auto add = [&](const Code& test) {
        all = all.text.empty() ? converted(to, test, kBool) : binary(to, "and", all, test);
    };
    for (const Code& condition : values_of(to, choice.conditions)) add(condition);
    if (counts) add(binary(to, "==", count_of(to, label_of(choice)), zero_of(kInt)));
    return all;
}

std::string clause(const Code& test) { return test.text.empty() ? "" : "if " + bound(test, Code::Binding::either); }

bool write_body(Writer& to, const Branch& choice, Place* exit) {
    if (to.story.counts_turns && !choice.fallback) to.line("{} += 1", to.use("ink_turns"));
    return write_block(to, choice.body, exit);
}

// The first that applies.
bool write_fallbacks(Writer& to, const Statement& group, const std::vector<Code>& tests, Place* exit) {
    auto left = std::ranges::count_if(group.branches, &Branch::fallback);
    bool runs_on = false;
    bool is_open = false;
    const Branch* last_resort = nullptr;
    for (std::size_t at = 0; at < tests.size(); ++at) {
        if (!group.branches[at].fallback) continue;
        if (--left == 0 && tests[at].text.empty()) {
            last_resort = &group.branches[at];
            break;
        }
        to.line("{}{} {{", is_open ? "} else " : "", tests[at].text.empty() ? "if on" : clause(tests[at]));
        is_open = true;
        runs_on = write_body(to, group.branches[at], exit) || runs_on;
    }
    if (is_open) to.line("}} else {{");
    if (last_resort) {
        runs_on = write_body(to, *last_resort, exit) || runs_on;
    } else {
        to.line("jump {}", to.use("ink_dead_end"));
    }
    if (is_open) to.line("}}");
    return runs_on;
}

bool write_own_choice(Writer& to, const Statement& group, Place* exit) {
    std::vector<Code> words;
    std::vector<Code> tests;
    const bool has_effects = std::ranges::any_of(group.branches, needs_statements);
    bool may_be_empty = true;
    for (const Branch& choice : group.branches) {
        to.where = choice.where;
        // `once` knows nothing of diverts to the choice's label.
        const bool counts = !choice.sticky && (label_of(choice).diverted_to || (choice.fallback && group.repeats));
        words.push_back(words_of(to, choice));
        if (has_effects && !words.back().is_fixed)
            words.back().text = '"' + hole(to, held(to, words.back(), "words")) + '"';
        tests.push_back(test_of(to, choice, counts));
        if (has_effects) tests.back() = held(to, tests.back(), "offered");
        if (tests.back().text.empty() && (choice.sticky || !group.repeats)) may_be_empty = false;
    }
    if (std::ranges::all_of(group.branches, &Branch::fallback)) return write_fallbacks(to, group, tests, exit);
    if (group.after_words) to.line("{}", to.use("ink_show"));
    to.line("choice {{");
    bool runs_on = false;
    for (std::size_t at = 0; at < words.size(); ++at) {
        const Branch& choice = group.branches[at];
        if (choice.fallback) continue;
        const bool once = !choice.sticky && group.repeats && !label_of(choice).diverted_to;
        to.line("{} {} {} {{", words[at].text, once ? "once" : "", clause(tests[at]));
        runs_on = write_body(to, choice, exit) || runs_on;
        to.line("}}");
    }
    if (may_be_empty || std::ranges::any_of(group.branches, &Branch::fallback)) {
        to.line("otherwise {{");
        runs_on = write_fallbacks(to, group, tests, exit) || runs_on;
        to.line("}}");
    }
    to.line("}}");
    return runs_on;
}

// An offer keeps the temporaries as they were, since its knot may run again before it is taken.
void keep_temporaries(Writer& to) {
    for (Variable* local : to.flow->locals) {
        if (local->copy.empty()) {
            local->copy = add_variable(to, *to.flow, local->name + "_by_offer",
                                       fmt::format(": map<int, {}> = []", type_name(type_of(local->shape))));
        }
        to.line("{}[length({})] = {}", local->copy, to.use("ink_offers"), local->spelt);
    }
}

void write_offer(Writer& to, const Branch& choice, Place* exit) {
    to.where = choice.where;
    Code words = words_of(to, choice);
    if (std::ranges::any_of(choice.conditions, acts)) words = held(to, words, "words");
    const Code test = test_of(to, choice, !choice.sticky);
    Place& option = to.story.labels.emplace_back();
    option.flow = to.flow;
    option.spelt = local_name(to, "option");
    if (!test.text.empty()) to.line("{} {{", clause(test));
    keep_temporaries(to);
    to.line("{} {} {}", to.use(choice.fallback ? "ink_fallback" : "ink_offer"), choice.fallback ? "" : words.text,
            option.spelt);
    if (!test.text.empty()) to.line("}}");

    std::string* const outer = to.out;
    start_action(to, option);
    for (const Variable* local : to.flow->locals)
        to.line("{} = {}[{}]", local->spelt, local->copy, to.use("ink_taken"));
    if (write_body(to, choice, exit) && exit) to.line("jump {}", action_of(to, *exit));
    to.out = outer;
}

}  // namespace

bool write_choices(Writer& to, const Statement& group, Place* exit) {
    if (!group.gathering) return write_own_choice(to, group, exit);
    for (const Branch& choice : group.branches) write_offer(to, choice, exit);
    if (!group.goes_on) write_stop(to, group, to.flow == &to.story.flows.front());
    return group.goes_on;
}

}  // namespace ssf::import::ink
