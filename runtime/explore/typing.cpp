#include "runtime/explore/typing.h"

#include <algorithm>
#include <set>
#include <span>

#include "runtime/core/machine/dialogs.h"
#include "runtime/explore/string_sorts.h"
#include "runtime/value/limits.h"
#include "runtime/value/numbers.h"
#include "runtime/value/unicode.h"

namespace ssf::explore {
namespace {

constexpr std::size_t kFewPhrases = 16, kSomePhrases = 200, kMostPhrases = 20'000;
constexpr std::size_t kMostLinesPerTaker = 1'000, kLinesPerSample = 100;
constexpr std::size_t kMostValues = 16, kMostStrings = 64;
constexpr std::size_t kMostKnown = 10'000;

std::size_t longest(const Shape& shape) {
    std::size_t length = shape.kind == Shape::Kind::character ? 1 : 0;
    for (const Shape& part : shape.parts) {
        length = shape.kind == Shape::Kind::alternatives ? std::max(length, longest(part)) : length + longest(part);
    }
    return std::min(kLongestTypedLine,
                    shape.kind == Shape::Kind::repeat ? length * std::min(shape.most, kLongestTypedLine) : length);
}

bool takes_only_digits(const Shape& shape) {
    if (shape.kind != Shape::Kind::character) return std::ranges::all_of(shape.parts, takes_only_digits);
    return shape.closed && shape.named.find_first_not_of(U"0123456789") == std::u32string::npos;
}

// The first strings in a value, however deep. `visits` bounds the work on a long list of numbers.
void add_strings(const core::Box& box, std::vector<std::string>& strings, std::size_t& visits) {
    if (!box.chars().empty() && is_utf8(box.chars())) strings.emplace_back(box.chars());
    for (const core::Datum& item : box.items()) {
        if (strings.size() >= kMostStrings || ++visits > 8 * kMostStrings) return;
        add_strings(item.box, strings, visits);
    }
}

}  // namespace

Typist::Typist(core::Program& program, const Facts& facts, Runner& runner, Samplings& samplings)
    : program_(program), facts_(facts), keys_(runner.keys), deadline_(runner.deadline), samplings_(samplings) {
    for (const abi::Operand& operand : program.story.operands) {
        std::size_t visits = 0;
        if (operand.constant() && abi::is_composite(operand.kind()))
            add_strings(program.composite(operand), constants_, visits);
    }
}

// Finds the lines for one taker.
class Typist::Inventor {
public:
    Inventor(Typist& typist, const core::State& state, const std::vector<Taker>& takers, const Taker& taker,
             bool others_pass, Moves& moves)
        : typist_(typist),
          state_(state),
          takers_(takers),
          taker_(taker),
          outline_(typist.outline(taker.regex)),
          others_pass_(others_pass),
          moves_(moves) {}

    // False if typing might make something else happen too.
    bool invent(const std::vector<std::string>& hints) {
        if (!taker_.fields.empty()) {
            const bool every_sort = try_every_sort(hints);
            const bool every_line = !every_sort && try_every_line();
            if (!sorts_.empty()) return (every_sort || every_line) && !overflowed_;
        }
        return find_any_line();
    }

private:
    bool is_late() const { return typist_.deadline_.passed(); }

    Phrases phrases(std::size_t most, const Fillings& fillings = {}) {
        if (is_late()) return {{}, false};
        if (fillings.contains("")) return {{fillings.at("")}, true};
        Phrases made = phrases_of(outline_.shape, typist_.alphabet_, most, fillings);
        made.exhaustive = made.exhaustive && outline_.faithful;
        return made;
    }

    std::string sorts_of(const Fillings& values) const {
        std::string sorts;
        for (const Field& field : taker_.fields) sorts += sort_of(*field.interest, values.at(field.name)) + '\n';
        return sorts;
    }

    // Returns whether the line reaches the taker.
    bool attempt(const std::string& line) {
        if (is_late() || std::ranges::any_of(line, [](char byte) { return byte >= 0 && byte < ' '; })) return false;
        std::optional<core::Answer> answer =
            core::understand(typist_.program_, state_, line,
                             [&](const core::Answer& one) { return others_pass_ && one.index != taker_.pattern; });
        if (!answer) return false;
        if (answer->index != taker_.pattern) {
            if (taken_.by == kNone) taken_ = {taker_.pattern, answer->index, line};
            return false;
        }
        Fillings values = {{"", answer->text}};
        for (const match::Capture& capture : answer->captures) values[capture.name] = capture.text;
        if (!sorts_.insert(sorts_of(values)).second) return true;
        overflowed_ = sorts_.size() > kMostLinesPerTaker;
        const std::string input = answer->text.starts_with(':') ? ':' + answer->text : answer->text;
        if (!overflowed_) moves_.all.push_back({Move::Kind::answer, std::move(*answer), input, taker_.op});
        return true;
    }

    bool find_any_line() {
        const auto works = [&](const std::string& line) { return attempt(line); };
        const auto works_respelt = [&](const auto& line) { return std::ranges::any_of(respellings(line), works); };
        if (taker_.pattern == kNone && attempt("something")) return true;
        if (std::ranges::any_of(phrases(kFewPhrases).all, works)) return taker_.fields.empty();
        std::vector<const Outline*> earlier;
        for (const Taker* one = takers_.data(); one != &taker_; ++one) {
            if (!others_pass_ || !one->may_pass) earlier.push_back(&typist_.outline(one->regex));
        }
        const Separation separation =
            separate(outline_, earlier, typist_.alphabet_, match::Fit::exact, typist_.deadline_);
        bool impossible = separation.result == Separation::Result::impossible;
        if (!impossible) {
            if (separation.result == Separation::Result::found && attempt(separation.line))
                return taker_.fields.empty();
            const Phrases all = phrases(kMostPhrases);
            if (std::ranges::any_of(all.all, works)) return taker_.fields.empty();
            if (all.exhaustive && std::ranges::any_of(all.all, works_respelt)) return taker_.fields.empty();
            impossible = all.exhaustive;
        } else if (taker_.pattern != kNone) {
            // Behind `stra.e`, the pattern `straße` still gets `strasse`.
            const Separation loosely =
                separate(outline_, earlier, typist_.alphabet_, match::Fit::loose, typist_.deadline_);
            const bool found = loosely.result == Separation::Result::found;
            if (found && (works(loosely.line) || works_respelt(loosely.line))) return taker_.fields.empty();
            impossible = loosely.result == Separation::Result::impossible;
        }
        if (impossible && !is_late() && others_pass_ && taker_.pattern != kNone && taken_.by != kNone)
            moves_.shadows.push_back(taken_);
        return impossible;
    }

    bool try_every_line() {
        Phrases all = phrases(kSomePhrases);
        if (Phrases more = all.exhaustive ? Phrases{{}, false} : phrases(kMostPhrases); more.exhaustive)
            all = std::move(more);
        const auto one_facet = [](const Field& field) { return has_one_facet(*field.interest); };
        const bool exact = all.exhaustive && std::ranges::all_of(taker_.fields, one_facet);
        const std::size_t most = sorts_.size() + (exact ? kMostLinesPerTaker : kFewPhrases);
        for (const std::string& line : all.all) {
            if (sorts_.size() >= most) return false;
            // A capture keeps the spelling typed.
            if (!attempt(line) || !exact) continue;
            for (const std::string& other : respellings(line)) attempt(other);
        }
        return exact;
    }

    // A value of each sort that the field's own pattern takes. False if some sort may be missing.
    bool values_of(const Field& field, const std::vector<std::string>& hints, std::vector<std::string>& values) {
        const Shape* group = field.name.empty() ? &outline_.shape : find_group(outline_.shape, field.name);
        if (group == nullptr) return false;
        auto compiled = match::Pattern::compile(field.name.empty() ? taker_.regex : group->source);
        const auto* pattern = std::get_if<match::Pattern>(&compiled);
        const auto takes = [&](const std::string& value) {
            match::Line line(value);
            return pattern == nullptr || pattern->match(line).has_value();
        };
        std::vector<std::string> wanted;
        const bool listed = strings_for(*field.interest, hints, wanted);
        const Phrases own = phrases_of(*group, typist_.alphabet_, kSomePhrases);
        std::set<std::string> sorts;
        const auto consider = [&](const std::string& value) {
            if (!is_late() && takes(value) && sorts.insert(sort_of(*field.interest, value)).second)
                values.push_back(value);
        };
        std::ranges::for_each(wanted, consider);
        for (std::size_t at = 0; at < (listed ? own.all.size() : std::min(own.all.size(), kFewPhrases)); ++at) {
            consider(own.all[at]);
            if (listed) std::ranges::for_each(respellings(own.all[at]), consider);
        }
        const auto accounted_for = [&](const std::string& value) {
            if (sorts.contains(sort_of(*field.interest, value)) || is_word_of(*field.interest, value)) return true;
            if (value.empty()) return true;
            // Digits alone make nothing below zero, and nothing else that `int()` refuses.
            const auto number = parse_int(value);
            return field.interest->number && takes_only_digits(*group) &&
                   (number ? *number < 0 : longest(*group) < kTooManyDigits.size());
        };
        return listed && (own.exhaustive || std::ranges::all_of(wanted, accounted_for));
    }

    bool try_fillings(const Fillings& fillings) {
        const std::string sorts = sorts_of(fillings);
        const Phrases lines = phrases(kSomePhrases, fillings);
        // All of them, since one that leaves out an optional group is of another sort.
        for (const std::string& line : lines.all) attempt(line);
        const auto is_alone = [&](const Field& field) {
            return fillings.at(field.name).empty() || is_word_of(*field.interest, fillings.at(field.name));
        };
        return sorts_.contains(sorts) || (lines.exhaustive && std::ranges::all_of(taker_.fields, is_alone));
    }

    bool try_every_sort(const std::vector<std::string>& hints) {
        bool complete = outline_.faithful;
        std::vector<std::vector<std::string>> values;
        std::size_t combinations = 1;
        for (const Field& field : taker_.fields) {
            complete = values_of(field, hints, values.emplace_back()) && complete;
            combinations = std::min(combinations * values.back().size(), kMostLinesPerTaker + 1);
        }
        complete = complete && combinations <= kMostLinesPerTaker;
        for (std::size_t number = 0; number < std::min(combinations, complete ? combinations : kLinesPerSample);
             ++number) {
            Fillings fillings;
            for (std::size_t at = 0, rest = number; at < values.size(); rest /= values[at++].size()) {
                fillings[taker_.fields[at].name] = values[at][rest % values[at].size()];
            }
            if (!try_fillings(fillings)) missed_ = true;
        }
        return complete && !missed_;
    }

    Typist& typist_;
    const core::State& state_;
    const std::vector<Taker>& takers_;
    const Taker& taker_;
    const Outline& outline_;
    const bool others_pass_;  // Each earlier dialog that may pass is taken to; or else none is.
    Moves& moves_;
    std::set<std::string> sorts_;  // Of the lines found.
    Shadow taken_;
    bool overflowed_ = false, missed_ = false;
};

const Outline& Typist::outline(std::string_view regex) {
    const auto [known, added] = outlines_.try_emplace(regex);
    if (added) known->second = outline_of(regex);
    return known->second;
}

std::vector<Typist::Field> Typist::fields_of(Word action, bool named) const {
    std::vector<Field> fields;
    const abi::Action& row = program_.story.actions[action];
    for (Word at = row.first_parameter; at < row.first_parameter + row.parameter_count; ++at) {
        const Interest& interest = facts_.interests[facts_.interest_of_parameter[at]];
        const std::string_view name = named ? program_.str(program_.story.parameters[at].name) : "";
        if (interest.matters) fields.push_back({std::string(name), &interest});
    }
    return fields;
}

std::vector<Typist::Taker> Typist::takers_at(const core::State& state) {
    const auto regex_of = [&](Word pattern) { return program_.str(program_.story.patterns[pattern].regex); };
    std::vector<Taker> takers;
    if (state.pause == Pause::Kind::ask) {
        const Word pattern = program_.read<op::Ask>(state.op).pattern.row();
        const Interest& interest = facts_.interests[facts_.interest_of_op[state.op]];
        takers.push_back({kNone, state.op, pattern != kNone ? regex_of(pattern) : ".*"});
        if (interest.matters) takers[0].fields = {{"", &interest}};
        return takers;
    }
    for (const Word pattern : core::enabled_patterns(program_, state)) {
        const abi::Pattern& row = program_.story.patterns[pattern];
        takers.push_back({pattern, row.op, regex_of(pattern), fields_of(row.action, true), row.may_pass != 0});
    }
    if (const Word action = core::unmatched_action(program_, state); action != kNone) {
        takers.push_back({kNone, program_.story.actions[action].first_op, ".+", fields_of(action, false)});
    }
    return takers;
}

std::vector<std::string> Typist::values_in(const core::State& state) {
    std::vector<std::string> values;
    keys_.each_live(state, [&](const Facts::Item& item, const core::Frame* frame) {
        if (values.size() >= kMostValues) return;
        if (item.kind == Facts::Item::Kind::string) {
            const core::Box& box =
                frame != nullptr ? state.main().boxes[frame->boxes + item.index] : state.boxes[item.index];
            std::size_t visits = 0;
            if (box.chars().empty()) values.emplace_back();
            add_strings(box, values, visits);
        } else if (item.kind == Facts::Item::Kind::scalar && depends_on_state(facts_.interests[item.interest])) {
            const abi::Slot slot =
                frame != nullptr ? state.main().scalars[frame->scalars + item.index] : state.scalars[item.index];
            // Flags and the like would only multiply what is kept.
            if (slot.i < 0 || slot.i > 1) values.push_back(std::to_string(slot.i));
        }
    });
    values.insert(values.end(), constants_.begin(), constants_.end());
    return values;
}

const Moves& Typist::lines_at(const core::State& state) {
    const std::vector<Taker> takers = takers_at(state);
    std::vector<Word> ops;
    bool wants_values = false;
    for (const Taker& taker : takers) {
        ops.push_back(taker.op);
        for (const Field& field : taker.fields) wants_values = wants_values || depends_on_state(*field.interest);
    }
    if (known_.size() == kMostKnown) known_.clear();
    const auto [known, added] = known_.try_emplace({ops, wants_values ? values_in(state) : std::vector<std::string>()});
    const std::vector<std::string>& values = known->first.second;
    Moves& moves = known->second;
    for (const Taker& taker : added ? std::span(takers) : std::span<const Taker>()) {
        const bool after_passer = std::any_of(takers.data(), &taker, [](const Taker& one) { return one.may_pass; });
        const auto invent = [&](bool others_pass) {
            return Inventor(*this, state, takers, taker, others_pass, moves).invent(values);
        };
        const bool around = !deadline_.passed() && (!after_passer || invent(false));
        const bool all = !deadline_.passed() && invent(true) && around;
        if (deadline_.passed()) {
            // Not kept, since there may be time for it later.
            samplings_.try_emplace(taker.op, "--max-time ran out while lines were being made up for this");
            taken_ = {{}, false, {}};
            known_.erase(known);
            return taken_;
        }
        if (all) continue;
        moves.complete = false;
        samplings_.try_emplace(taker.op, "more can be typed here than could be tried, so only some lines were");
    }
    return std::ranges::any_of(takers, &Taker::may_pass) ? as_taken(state, takers, moves) : moves;
}

// Which dialog keeps a line depends on the state.
const Moves& Typist::as_taken(const core::State& state, const std::vector<Taker>& takers, const Moves& invented) {
    taken_ = {{}, invented.complete, invented.shadows};
    std::set<std::string_view> tried;
    const auto taker_of = [&](Word pattern) { return std::ranges::find(takers, pattern, &Taker::pattern); };
    for (const Move& move : invented.all) {
        if (deadline_.passed()) {
            taken_.complete = false;
            samplings_.try_emplace(move.op, "--max-time ran out while lines were being tried on this");
            break;
        }
        bool hangs_on_words = false;
        std::optional<core::Answer> answer =
            core::understand(program_, state, move.answer.text, [&](const core::Answer& one) {
                const bool passes = core::passes(program_, state, one);
                const bool is_other = one.index != move.answer.index;
                hangs_on_words = hangs_on_words || (is_other && !passes && !taker_of(one.index)->fields.empty());
                return passes;
            });
        if (hangs_on_words) {
            taken_.complete = false;
            samplings_.try_emplace(move.op,
                                   "an earlier dialog passes on only some lines, and not every one was tried here");
        }
        if (!answer || !tried.insert(move.input).second) continue;
        const Word op = taker_of(answer->index)->op;
        taken_.all.push_back({Move::Kind::answer, std::move(*answer), move.input, op});
    }
    return taken_;
}

}  // namespace ssf::explore
