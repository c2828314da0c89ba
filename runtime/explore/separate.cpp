// Whether earlier patterns take every line that a later one does: all are run side by side as one automaton, on
// a character of each sort that they can tell apart.

#include <algorithm>
#include <set>

#include "runtime/explore/shape.h"
#include "runtime/match/normalize.h"

namespace ssf::explore {
namespace {

constexpr std::size_t kMostPlaces = 20'000;
constexpr std::size_t kMostSituations = 20'000;

class Automaton {
public:
    // The first two places are where the target's lines end, and where the others' do.
    static constexpr std::size_t kTargetEnd = 0, kEarlierEnd = 1;
    using Places = std::vector<std::size_t>;

    Automaton(Alphabet& alphabet, match::Fit fit) : alphabet_(alphabet), fit_(fit), places_(2) {}

    bool too_large() const { return places_.size() > kMostPlaces; }
    std::size_t size() const { return places_.size(); }

    // Returns the place from which the shape leads to `next`.
    std::size_t add(const Shape& shape, std::size_t next) {
        if (too_large()) return next;
        if (shape.kind == Shape::Kind::character) return add_character(shape, next);
        if (shape.kind == Shape::Kind::repeat) return add_repeat(shape, next);
        if (shape.kind == Shape::Kind::alternatives) {
            Places starts;
            for (const Shape& part : shape.parts) starts.push_back(add(part, next));
            return add_place({nullptr, starts});
        }
        for (auto part = shape.parts.rbegin(); part != shape.parts.rend(); ++part) next = add(*part, next);
        return next;
    }

    // With all that they lead to on no character.
    Places closure(Places open) const {
        std::set<std::size_t> all;
        while (!open.empty()) {
            const std::size_t place = open.back();
            open.pop_back();
            if (!all.insert(place).second || places_[place].character != nullptr) continue;
            open.insert(open.end(), places_[place].next.begin(), places_[place].next.end());
        }
        return {all.begin(), all.end()};
    }

    Places after(const Places& from, char32_t character) const {
        Places next;
        for (const std::size_t place : from) {
            const Shape* shape = places_[place].character;
            if (shape != nullptr && alphabet_.takes(*shape, character, fit_)) next.push_back(places_[place].next[0]);
        }
        return closure(next);
    }

    // Those that the patterns name, and their neighbours, as well as the stock.
    std::u32string characters() const {
        std::u32string all(Alphabet::stock());
        for (const Place& place : places_) {
            if (place.character == nullptr) continue;
            for (const char32_t named : place.character->named) {
                for (const char32_t one : {named, char32_t{named + 1}, char32_t{named - 1}}) {
                    if ((one == named || !place.character->closed) && all.find(one) == std::u32string::npos) all += one;
                }
            }
        }
        if (fit_ == match::Fit::loose) std::erase_if(all, is_sharp_s);
        return all;
    }

    // False if a class that leaves out `ß` was read loosely: it then looks ahead, which no automaton does.
    bool faithful() const { return faithful_; }

private:
    struct Place {
        const Shape* character = nullptr;
        Places next;
    };

    std::size_t add_place(Place place) {
        places_.push_back(std::move(place));
        return places_.size() - 1;
    }

    static bool is_sharp_s(char32_t character) { return character == U'ß' || character == U'ẞ'; }

    // Read loosely, a pattern's `ß` takes two letters.
    std::size_t add_character(const Shape& shape, std::size_t next) {
        const std::size_t one = add_place({&shape, {next}});
        if (fit_ == match::Fit::exact || std::ranges::none_of(shape.named, is_sharp_s)) return one;
        faithful_ = faithful_ && alphabet_.takes(shape, U'ß');
        return add_place({nullptr, {one, add_place({&letter_s_, {add_place({&letter_s_, {next}})}})}});
    }

    std::size_t add_repeat(const Shape& shape, std::size_t next) {
        std::size_t start = next;
        if (shape.most == Shape::kEndless) {
            start = add_place({nullptr, {next}});
            const std::size_t again = add(shape.parts[0], start);
            places_[start].next.push_back(again);
        }
        for (std::size_t count = shape.least; shape.most != Shape::kEndless && count < shape.most; ++count) {
            if (!too_large()) start = add_place({nullptr, {next, add(shape.parts[0], start)}});
        }
        for (std::size_t count = 0; count < shape.least; ++count) start = add(shape.parts[0], start);
        return start;
    }

    Alphabet& alphabet_;
    const match::Fit fit_;
    const Shape letter_s_{.kind = Shape::Kind::character, .source = "s", .named = U"s", .closed = true};
    std::vector<Place> places_;
    bool faithful_ = true;
};

}  // namespace

Separation separate(const Outline& target, const std::vector<const Outline*>& earlier, Alphabet& alphabet,
                    match::Fit fit, const Deadline& deadline) {
    Automaton automaton(alphabet, fit);
    Automaton::Places starts = {automaton.add(target.shape, Automaton::kTargetEnd)};
    const std::size_t target_places = automaton.size();
    for (const Outline* one : earlier) {
        if (one->faithful) starts.push_back(automaton.add(one->shape, Automaton::kEarlierEnd));
    }
    if (automaton.too_large()) return {};
    const std::u32string characters = automaton.characters();
    const auto of_target = [&](std::size_t place) { return place != Automaton::kEarlierEnd && place < target_places; };

    std::vector<std::pair<Automaton::Places, std::string>> queue = {{automaton.closure(starts), ""}};
    std::set<std::pair<Automaton::Places, bool>> seen;
    for (std::size_t at = 0; at < queue.size(); ++at) {
        if (at == kMostSituations || deadline.passed()) return {};
        const auto [places, line] = queue[at];
        const bool separates = std::ranges::binary_search(places, Automaton::kTargetEnd) &&
                               !std::ranges::binary_search(places, Automaton::kEarlierEnd);
        // A typed line has no space at either end, and no two together.
        if (separates && !line.ends_with(' ')) return {Separation::Result::found, line};
        for (const char32_t character : characters) {
            const bool is_space = match::is_white_space(character);
            if (is_space && (character != ' ' || line.empty() || line.ends_with(' '))) continue;
            Automaton::Places next = automaton.after(places, character);
            if (std::ranges::any_of(next, of_target) && seen.emplace(next, is_space).second) {
                queue.emplace_back(std::move(next), line + match::encode(character));
            }
        }
    }
    return {target.faithful && automaton.faithful() ? Separation::Result::impossible : Separation::Result::unknown};
}

}  // namespace ssf::explore
