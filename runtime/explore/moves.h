#pragma once

// What a player can do at a state.

#include "runtime/core/screens/presses.h"
#include "runtime/explore/typing.h"

namespace ssf::explore {

class MoveLister {
public:
    MoveLister(core::Program& program, const Facts& facts, Runner& runner, Samplings& samplings)
        : program_(program), facts_(facts), samplings_(samplings), typist_(program, facts, runner, samplings) {}

    // At a decision or an end. Good until the next call.
    const Moves& at(const core::State& state);
    void learn_from(const MoveLister& other) { typist_.learn_from(other.typist_); }

private:
    const Moves& answers_at(const core::State& state);
    void list_presses(core::State state);
    std::vector<std::string> values_for(const core::Pressable& control, Word op);
    void list_options(const core::State& state);
    void list_walks(const core::State& state);
    void list_results(Word op);
    bool guess_results(abi::TypeId type, const Interest& interest, std::vector<std::string>& results) const;

    core::Program& program_;
    const Facts& facts_;
    Samplings& samplings_;
    Typist typist_;
    Moves moves_;
};

}  // namespace ssf::explore
