// Ink decides as it plays where a line ends and which choices go together: glue can undo a line break that came
// earlier, and choices pile up until the flow stops. The support script can do the same, but most of a story needs
// none of it. This stage follows every path between statements to find that part.
//
//     He nods. <>          What follows starts with a word on every path, so:   "He nods. " glue=on
//     Then he speaks.      Nothing is buffered, and no glue can follow, so:     "Then he speaks."

#include <algorithm>
#include <unordered_map>

#include "compiler/tools/import/ink/effects.h"
#include "compiler/tools/import/ink/graph.h"
#include "compiler/tools/import/ink/spacing.h"
#include "compiler/tools/import/ink/stages.h"

namespace ssf::import::ink {
namespace {

using Kind = Statement::Kind;
using Ending = Statement::Ending;
using Way = Statement::Way;

// What may come before the next word.
constexpr unsigned kGlue = 1, kBreak = 2, kMoreText = 4, kDoubt = 8;
// What the buffer may hold.
constexpr unsigned kWords = 1, kGlued = 2, kOpenLine = 4;

// Nodes that stand for no statement, through which many lead to many.
constexpr std::size_t kLeftTunnel = 0, kToValue = 1, kStopped = 2, kHubs = 3;

bool statement_prints(const Statement& statement) {
    bool found = statement.kind == Kind::value;
    each_expression(statement, [&](const Expression& value) { found = found || prints(value); });
    return found;
}

bool stops(const Statement& statement) {
    return statement.kind == Kind::done || statement.kind == Kind::run_out || statement.kind == Kind::choices;
}

bool may_ask_count(const Expression& value) {
    return value.function != nullptr || value.text == "CHOICE_COUNT" || !value.pieces.empty() ||
           std::ranges::any_of(value.operands, may_ask_count);
}

bool may_count_choices(const Branch& choice) {
    bool found = std::ranges::any_of(choice.conditions, may_ask_count);
    each_value(choice.shown, [&](const Expression& value, Where) { found = found || may_ask_count(value); });
    return found;
}

class Paths {
public:
    explicit Paths(Story& story) : story_(story), nodes_(kHubs), graph_(kHubs) {}

    void run() {
        for (Flow& flow : story_.flows) {
            if (!flow.is_function) number(flow);
        }
        for (Flow& flow : story_.flows) {
            if (!flow.is_function) link(flow.body, kStopped);
        }
        for (const Place* target : story_.targets) {
            if (!target->flow->is_function) graph_[kToValue].push_back(places_.at(target));
        }
        find_repeats();
        find_gathering();
        choose_ways();
        for (Flow& flow : story_.flows) flow.is_subroutine = can_be_called(flow);
        report_recursion();
    }

private:
    struct Node {
        Statement* statement = nullptr;
        const Branch* choice = nullptr;  // That it starts.
        bool in_thread = false;          // It starts a thread, or follows one.
    };

    void number(Flow& flow) {
        places_[&flow.place] = nodes_.size();
        each_statement(flow.body, [&](Statement& statement) {
            numbers_[&statement] = nodes_.size();
            if (statement.kind == Kind::label) places_[statement.place] = nodes_.size();
            nodes_.push_back({&statement});
        });
        graph_.resize(nodes_.size());
    }

    std::size_t destination(const Statement& divert) const {
        return divert.place ? places_.at(divert.place) : divert.variable ? kToValue : kLeftTunnel;
    }

    void link_branches(Statement& statement, std::size_t node, std::size_t next) {
        bool may_skip = statement.kind == Kind::choices       ? statement.goes_on
                        : statement.kind == Kind::conditional ? !statement.branches.back().conditions.empty()
                                                              : statement.order == Statement::Order::once;
        for (Branch& branch : statement.branches) {
            link(branch.body, next);
            if (branch.body.empty()) {
                may_skip = true;
            } else if (statement.kind == Kind::choices) {
                picks_.emplace_back(node, numbers_.at(branch.body.data()));
                nodes_[picks_.back().second].choice = &branch;
            } else {
                graph_[node].push_back(numbers_.at(branch.body.data()));
            }
        }
        if (may_skip) graph_[node].push_back(next);
    }

    void link(Block& block, std::size_t after) {
        for (std::size_t at = 0; at < block.size(); ++at) {
            Statement& statement = block[at];
            const Kind kind = statement.kind;
            const std::size_t node = numbers_.at(&statement);
            const std::size_t next = at + 1 < block.size() ? numbers_.at(&block[at + 1]) : after;
            if (!statement.branches.empty()) {
                link_branches(statement, node, next);
            } else if (kind >= Kind::divert && kind <= Kind::leave_tunnel) {
                graph_[node].push_back(destination(statement));
                if (kind == Kind::tunnel) graph_[kLeftTunnel].push_back(next);
                if (kind == Kind::thread) threads_.emplace_back(node, next);
            } else if (kind != Kind::end && !stops(statement)) {
                graph_[node].push_back(next);
            }
        }
    }

    void find_repeats() {
        Graph all = graph_;
        for (const auto& [from, to] : picks_) all[from].push_back(to);
        for (const auto& [from, to] : threads_) all[from].push_back(to);
        const std::vector<abi::Word> numbers = components_of(all);
        std::vector<std::size_t> sizes(nodes_.size());
        for (const std::size_t number : numbers) ++sizes[number];
        // A thread may be started twice, and lead into the same choices each time.
        for (std::size_t node = kHubs; node < nodes_.size(); ++node) {
            nodes_[node].statement->repeats = sizes[numbers[node]] > 1 || !threads_.empty();
        }
    }

    void find_gathering() {
        for (const auto& [from, to] : threads_) nodes_[from].in_thread = nodes_[to].in_thread = true;
        const auto gathers = [&](std::size_t node, unsigned before) {
            const Statement* statement = nodes_[node].statement;
            return before | (nodes_[node].in_thread || (statement && statement->goes_on) ? 1U : 0U);
        };
        const std::vector<unsigned> before = arriving(graph_, gathers);
        for (std::size_t node = kHubs; node < nodes_.size(); ++node) {
            Statement& statement = *nodes_[node].statement;
            statement.gathering = gathers(node, before[node]) != 0;
            if (statement.gathering && stops(statement) && !statement.goes_on) graph_[node].push_back(kStopped);
        }
        // A line runs on into a fallback, and past a thread; any other choice ends it.
        for (const auto& thread : threads_) graph_[kStopped].push_back(thread.second);
        for (const auto& [from, to] : picks_) {
            if (nodes_[to].choice->fallback) graph_[nodes_[from].statement->gathering ? kStopped : from].push_back(to);
        }
    }

    unsigned ahead_of(std::size_t node, unsigned after) const {
        const Statement* statement = nodes_[node].statement;
        if (!statement) return after;
        if (statement->kind == Kind::end || stops(*statement)) after |= kDoubt;
        if (statement_prints(*statement)) return after | kMoreText | kDoubt | (story_.functions_glue ? kGlue : 0);
        if (statement->kind != Kind::say) return after;
        if (has_words(statement->pieces)) return starts_with_word(statement->pieces) ? kMoreText : kMoreText | kDoubt;
        if (statement->ending == Ending::newline) after = (after & ~kMoreText) | kBreak;
        if (statement->ending == Ending::glue) after = (after & ~kBreak) | kGlue;
        return statement->pieces.empty() ? after : after | kMoreText | kDoubt;
    }

    static Way way_of(const Statement& say, unsigned held, unsigned after) {
        const bool breaks = say.ending == Ending::newline || (say.ending == Ending::open && (after & kMoreText) == 0);
        if (breaks && (after & kGlue) == 0)
            return held == 0 && spaced(say.pieces, false) ? Way::line : Way::buffered_line;
        const bool runs_on = say.ending == Ending::glue || (say.ending == Ending::open && (after & kBreak) == 0);
        return held == 0 && runs_on && (after & kDoubt) == 0 && spaced(say.pieces, true) ? Way::glued_line
                                                                                         : Way::buffered;
    }

    unsigned held_after(std::size_t node, unsigned held, unsigned after) const {
        const Statement* statement = nodes_[node].statement;
        if (!statement) return held;
        if (statement_prints(*statement)) return held | kWords | kOpenLine | (story_.functions_glue ? kGlued : 0);
        if (statement->kind != Kind::say || (held == 0 && only_blanks(statement->pieces))) return held;
        const Way way = way_of(*statement, held, after);
        if (way == Way::line || way == Way::glued_line) return 0;
        const unsigned glued = statement->ending == Ending::glue ? kGlued
                               : has_words(statement->pieces)    ? 0
                                                                 : held & kGlued;
        if (way == Way::buffered_line && glued == 0) return 0;
        return kWords | glued | (statement->ending == Ending::newline && glued == 0 ? 0 : kOpenLine);
    }

    void choose_ways() {
        const auto after =
            arriving(reversed(graph_), [&](std::size_t node, unsigned bits) { return ahead_of(node, bits); });
        const auto held =
            arriving(graph_, [&](std::size_t node, unsigned bits) { return held_after(node, bits, after[node]); });
        for (std::size_t node = kHubs; node < nodes_.size(); ++node) {
            Statement& statement = *nodes_[node].statement;
            statement.after_words = held[node] != 0 || statement_prints(statement);
            if (statement.kind == Kind::say) statement.way = way_of(statement, held[node], after[node]);
            // A second line break adds nothing.
            if (statement.ending == Ending::newline && statement.way == Way::buffered && (held[node] & kOpenLine) == 0)
                statement.after_words = false;
            // Whether the line ends here is known only when the choices are.
            if (statement.kind == Kind::choices && statement.after_words &&
                std::ranges::any_of(statement.branches, &Branch::fallback)) {
                statement.gathering = true;
            }
            // CHOICE_COUNT sees the choices above it.
            if (statement.kind == Kind::choices && story_.counts_choices &&
                std::ranges::any_of(statement.branches, may_count_choices))
                statement.gathering = true;
        }
    }

    // `jump` abandons the caller, so a tunnel can be a call only if it needs none.
    static bool can_be_called(const Flow& flow) {
        bool fits = !flow.is_function && flow.only_tunnelled && flow.place.diverted_to && flow.stitches.empty();
        each_statement(flow.body, [&](const Statement& statement) {
            const bool goes_elsewhere =
                statement.kind >= Kind::divert && statement.kind <= Kind::leave_tunnel && !statement.text.empty();
            fits = fits && !goes_elsewhere && !statement.gathering;
        });
        return fits;
    }

    // A knot has one copy of its temporaries, where ink has one for each tunnel and thread.
    void report_recursion() {
        std::unordered_map<const Flow*, std::size_t> numbers;
        for (const Flow& flow : story_.flows) numbers.emplace(&flow, numbers.size());
        const std::size_t to_value = numbers.size();
        const auto end_of = [&](const Statement& divert) {
            return divert.place ? numbers.at(divert.place->flow) : to_value;
        };
        Graph flows(to_value + 1);
        for (const Place* target : story_.targets) flows[to_value].push_back(numbers.at(target->flow));
        const auto each_divert = [&](const auto& visit) {
            for (const Flow& flow : story_.flows) {
                each_statement(flow.body, [&](const Statement& one) {
                    if (one.kind >= Kind::divert && one.kind <= Kind::thread) visit(flow, one);
                });
            }
        };
        each_divert(
            [&](const Flow& flow, const Statement& divert) { flows[numbers.at(&flow)].push_back(end_of(divert)); });
        const std::vector<abi::Word> cycles = components_of(flows);
        each_divert([&](const Flow& flow, const Statement& divert) {
            const bool reenters = divert.kind == Kind::tunnel
                                      ? cycles[numbers.at(&flow)] == cycles[end_of(divert)]
                                      : divert.kind == Kind::thread && end_of(divert) == numbers.at(&flow);
            if (reenters && !flow.locals.empty()) {
                story_.lose(divert.where,
                            "a tunnel or thread that may enter this knot again: they share its temporaries");
            }
        });
    }

    Story& story_;
    std::vector<Node> nodes_;
    Graph graph_;
    std::vector<std::pair<std::size_t, std::size_t>> picks_, threads_;  // From each to its body, or to what follows it.
    std::unordered_map<const Statement*, std::size_t> numbers_;
    std::unordered_map<const Place*, std::size_t> places_;
};

}  // namespace

void follow_paths(Story& story) { Paths(story).run(); }

}  // namespace ssf::import::ink
