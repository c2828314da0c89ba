#pragma once

// What a player can do at a state.

#include "runtime/explore/typing.h"

namespace ssf::explore {

class MoveLister {
public:
    MoveLister(core::Program& program, const Facts& facts, Keys& keys, Samplings& samplings)
        : program_(program), facts_(facts), samplings_(samplings), typist_(program, facts, keys, samplings) {}

    // At a decision or an end. Good until the next call.
    const Moves& at(const core::State& state);

private:
    void list_options(const core::State& state);
    void list_results(Word op);
    bool guess_results(abi::TypeId type, const Interest& interest, std::vector<std::string>& results) const;

    core::Program& program_;
    const Facts& facts_;
    Samplings& samplings_;
    Typist typist_;
    Moves moves_;
};

}  // namespace ssf::explore
