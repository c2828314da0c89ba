#include "runtime/core/machine/offers.h"

#include <map>

#include "runtime/core/machine/collections.h"
#include "runtime/core/machine/data.h"

namespace ssf::core {
namespace {

// The values that tell an option from its like, and their type: a record, or none for an option in no loop.
class OfferValues {
public:
    OfferValues(const Program& program, const State& state)
        : story_(program.story),
          first_option_(program.choice_at(state.op).first_option),
          offers_(operands_at_pause(program, state).box(program.read<op::Choice>(state.op).offers)) {}

    abi::TypeId type_of(Word option) const { return story_.options[first_option_ + option].values; }
    bool in_loop(Word option) const { return abi::kind_of(type_of(option)) == abi::Type::record && !offers_.empty(); }

    Datum of(const Offer& offer) const {
        std::vector<Datum> values = items::flat(items::at(offers_, offer.place).box);
        values.resize(story_.parts_of(type_of(offer.option)).count);
        return {{}, items::of(std::move(values))};
    }

private:
    const abi::Story& story_;
    Word first_option_;
    Box offers_;
};

}  // namespace

std::vector<Offer> offers_at(const Program& program, const State& state) {
    std::vector<Offer> offers;
    if (state.pause != Pause::Kind::choice) return offers;
    const OperandsView operands = operands_at_pause(program, state);
    const auto choice = program.read<op::Choice>(state.op);
    if (!choice.offers.given()) {
        offers.reserve(choice.options.size());
        for (Word at = 0; at < choice.options.size(); ++at) {
            if (operands.integer(choice.options[at].offered) != 0) offers.push_back({at, true, at});
        }
        return offers;
    }
    Word place = 0;
    items::each(operands.composite(choice.offers), [&](const Datum& one) {
        const auto code = static_cast<std::uint64_t>(one.scalar.i);
        if (code / 2 < choice.options.size()) offers.push_back({static_cast<Word>(code / 2), code % 2 == 1, place});
        ++place;
    });
    return offers;
}

std::vector<Offer> enabled_offers(const Program& program, const State& state) {
    std::vector<Offer> offers = offers_at(program, state);
    std::erase_if(offers, [](const Offer& one) { return !one.enabled; });
    return offers;
}

Box label_of(const Program& program, const State& state, const Offer& offer) {
    const OperandsView operands = operands_at_pause(program, state);
    const auto choice = program.read<op::Choice>(state.op);
    if (!choice.labels.given()) return operands.box(choice.options[offer.option].label);
    const Box& labels = operands.composite(choice.labels);
    return offer.place < labels.count() ? items::at(labels, offer.place).box : Box();
}

std::vector<Answer> answers_for(const Program& program, const State& state, const std::vector<Offer>& offers,
                                std::optional<std::size_t> only) {
    std::vector<Answer> answers;
    const OfferValues values(program, state);
    std::map<std::pair<Word, std::string>, Word> twins;
    for (std::size_t at = 0; at < (only ? *only + 1 : offers.size()); ++at) {
        const Offer& offer = offers[at];
        Answer answer{Answer::Kind::option, offer.option};
        const bool wanted = !only || at == *only;
        if (values.in_loop(offer.option)) {
            const Datum own = values.of(offer);
            std::string key;
            pack(own.box, key);
            answer.twin = twins[{offer.option, std::move(key)}]++;
            if (wanted) answer.values = std::make_shared<Stored>(store(program, values.type_of(offer.option), own));
        }
        if (wanted) answers.push_back(std::move(answer));
    }
    return answers;
}

std::optional<std::size_t> find_offer(const Program& program, const State& state, const std::vector<Offer>& offers,
                                      const Answer& answer) {
    if (offers.empty() || answer.index >= program.choice_at(state.op).option_count) return {};
    const OfferValues values(program, state);
    if (values.in_loop(answer.index) != (answer.values != nullptr)) return {};
    const std::optional<Datum> wanted =
        answer.values ? restore_whole(program, values.type_of(answer.index), *answer.values) : Datum{};
    Word twins = 0;
    for (std::size_t at = 0; wanted && at < offers.size(); ++at) {
        if (offers[at].option != answer.index) continue;
        if (!answer.values || (values.of(offers[at]) == *wanted && twins++ == answer.twin)) return at;
    }
    return {};
}

}  // namespace ssf::core
