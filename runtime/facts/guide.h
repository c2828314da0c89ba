#pragma once

// What the explorer asks of the compiler when facts are not enough: proofs, and a measure to steer by.

#include <ssf/abi.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace ssf {

// A goal is an op, or an option, which counts on from the last op.
using Goals = std::vector<bool>;

// Runs a story's logic for one thread, and notes how near each test comes to going either way.
class Gauge {
public:
    // A side is one of a test's two ways. In a func, it is a different aim for each call and each turn of a loop.
    struct Reading {
        std::uint64_t aim = 0;
        abi::Word side = 0;
        abi::Word when = 0;
        double distance = 0;  // 0 if it was taken.
        double left = 0, right = 0;
        abi::Word asked_at = abi::kNone;  // In a func: the first side of the test that waits for its result.
    };

    virtual ~Gauge() = default;

    // Those tables, with this for their logic.
    virtual abi::Story measuring(abi::Story tables) = 0;
    virtual void begin_play() = 0;
    virtual void begin_move(abi::Word when) = 0;
    // The nearest for each aim in this play, and the last move in which one came nearer.
    virtual const std::vector<Reading>& readings() const = 0;
    virtual abi::Word last_gain() const = 0;
};

// Goals that were not reached, for one cause.
struct Region {
    // Its cause: a condition; a line that nothing gets past; or a scene or an action that nothing leads to.
    enum class Kind : std::uint8_t { test, stop, unused };

    std::vector<abi::Word> goals;  // Those nearest its entrance come first.
    Kind kind = Kind::test;
    std::string cause{};      // Such as "`gold > 9` never holds". It is true only if they cannot be reached.
    std::string bound{};      // Such as "`gold` is at most 5 here".
    std::string_view file{};  // Of the cause.
    abi::Word line = 0;
    std::vector<abi::Word> sides{};  // Those that lead to it, the nearest first.
};

struct Proof {
    Goals possible;         // No playthrough meets the others.
    bool harmless = false;  // No playthrough fails or gets stuck.
};

class Guide {
public:
    struct Effort {
        std::int64_t work = 0;  // What is left, in values handled.
        std::function<bool()> is_late;
    };

    virtual ~Guide() = default;

    virtual const Proof& proof() = 0;
    // Tries one more way to prove the story harmless, and the `open` goals impossible. False if none is left.
    virtual bool prove_more(const Goals& met, const std::vector<abi::Word>& open, Effort& effort) = 0;
    virtual bool is_barred(abi::Word side) = 0;

    virtual std::vector<Region> regions(const Goals& reached) = 0;
    virtual std::unique_ptr<Gauge> gauge() = 0;
    // Such as "`gold > 9` did not hold; at the closest, `gold` was 5".
    virtual std::string shortfall(const Gauge::Reading& reading) = 0;
    // Its `if` and `needs`, each in backticks; empty if it has neither.
    virtual std::string conditions_of(abi::Word option) = 0;
};

}  // namespace ssf
