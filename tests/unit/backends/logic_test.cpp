// Each instruction of the IR on each back end and in the constant folder, against its definition.

#include <array>
#include <bit>
#include <catch2/catch.hpp>
#include <cfloat>
#include <cmath>

#include "compiler/check/fold.h"
#include "tests/unit/backends/backends.h"

namespace ssf::testing {
namespace {

using ir::Opcode;

constexpr abi::Word kDone = 1, kTrue = 2, kFault = 7;
constexpr std::int64_t kUntouched = 12345;
constexpr std::array<std::int64_t, 9> kInts = {0, 1, -1, 7, -3, 1LL << 32, 3037000500, INT64_MAX, INT64_MIN};
constexpr std::array<double, 9> kReals = {0.0, -0.0, 1, -0.1, 3, 1e100, DBL_TRUE_MIN, DBL_MAX, -DBL_MAX};

ir::Value local(std::int64_t slot) { return {abi::Place::local, slot}; }
ir::Value constant(std::int64_t bits) { return {abi::Place::constant, bits}; }
constexpr ir::Value kTarget = {abi::Place::variable, 0};

ir::Block finish(abi::Word op, std::vector<ir::Instruction> instructions = {}) {
    return {std::move(instructions), ir::Finish{ir::OpId{op}, ir::OpId{op + 1}}, 1};
}

// What a function returns, and what it leaves in the target.
using Outcome = std::pair<abi::Word, std::int64_t>;
using Definition = std::function<Outcome(std::int64_t, std::int64_t)>;

Outcome int_outcome(Opcode opcode, std::int64_t left, std::int64_t right) {
    if (ir::divides(opcode) && right == 0) return {kFault + 1, kUntouched};
    __extension__ __int128 result = left;
    if (opcode == Opcode::add) result += right;
    if (opcode == Opcode::subtract) result -= right;
    if (opcode == Opcode::multiply) result *= right;
    if (opcode == Opcode::divide) result /= right;
    if (opcode == Opcode::remainder) result %= right;
    if (result < INT64_MIN || result > INT64_MAX) return {kFault, kUntouched};
    return {kDone, static_cast<std::int64_t>(result)};
}

Outcome real_outcome(Opcode opcode, std::int64_t left, std::int64_t right_bits) {
    const auto right = std::bit_cast<double>(right_bits);
    if (ir::divides(opcode) && right == 0) return {kFault + 1, kUntouched};
    auto result = opcode == Opcode::to_float ? static_cast<double>(left) : std::bit_cast<double>(left);
    if (opcode == Opcode::add) result += right;
    if (opcode == Opcode::subtract) result -= right;
    if (opcode == Opcode::multiply) result *= right;
    if (opcode == Opcode::divide) result /= right;
    if (opcode == Opcode::remainder) result = std::fmod(result, right);
    if (!std::isfinite(result)) return {kFault, kUntouched};
    return {kDone, std::bit_cast<std::int64_t>(result)};
}

template <class Number>
Outcome branch_outcome(ir::Comparison comparison, std::int64_t left_bits, std::int64_t right_bits) {
    const auto left = std::bit_cast<Number>(left_bits), right = std::bit_cast<Number>(right_bits);
    const std::array holds = {left == right, left != right,  (left < right),
                              left <= right, (left > right), left >= right};
    return {holds.at(static_cast<std::size_t>(comparison)) ? kTrue : kDone, kUntouched};
}

std::vector<std::int64_t> edge_values(bool real) {
    std::vector<std::int64_t> values(kInts.begin(), kInts.end());
    if (real)
        std::ranges::transform(kReals, values.begin(), [](double one) { return std::bit_cast<std::int64_t>(one); });
    return values;
}

Outcome call(const abi::Story& story, abi::Word action, std::int64_t left, std::int64_t right, abi::Word resume = 0,
             std::int64_t fuel = 0) {
    std::array<abi::Slot, 2> frame = {{{left}, {right}}};
    abi::Slot target{kUntouched};
    const abi::Word op = story.run_logic(action, frame.data(), &target, &fuel, resume);
    return {op, target.i};
}

struct Cases {
    struct Case {
        Definition definition;
        std::vector<std::int64_t> lefts, rights;
    };

    abi::Word add(std::vector<ir::Block> blocks, Case expected = {}) {
        story.actions.emplace_back().scene = abi::kNone;
        story.functions.push_back({std::move(blocks), {}});
        cases.push_back(std::move(expected));
        return static_cast<abi::Word>(cases.size() - 1);
    }

    // With both operands in slots, with each value as a constant on the right, and with one slot on both sides.
    template <class Make>
    void add_forms(bool real, Make blocks, const Definition& definition) {
        const std::vector<std::int64_t> values = edge_values(real);
        add(blocks(local(0), local(1)), {definition, values, values});
        for (const std::int64_t value : values) add(blocks(local(0), constant(value)), {definition, values, {value}});
        add(blocks(local(0), local(0)), {[=](auto left, auto) { return definition(left, left); }, values, {0}});
        add(blocks(constant(values.back()), constant(values[2])), {definition, {values.back()}, {values[2]}});
    }

    void add_instruction(Opcode opcode, bool real) {
        const auto blocks = [&](ir::Value left, ir::Value right) {
            return std::vector{finish(kDone, {{opcode, real, kTarget, left, right, ir::OpId{kFault}, 1}})};
        };
        add_forms(real && opcode != Opcode::to_float, blocks,
                  std::bind_front(real ? real_outcome : int_outcome, opcode));
    }

    void add_branch(ir::Comparison comparison, bool real) {
        const auto blocks = [&](ir::Value left, ir::Value right) {
            const ir::Branch branch{
                comparison, real, left, right, ir::BlockId{real ? 1U : 2U}, ir::BlockId{real ? 2U : 1U}};
            return std::vector<ir::Block>{{{}, branch, 1}, finish(real ? kTrue : kDone), finish(real ? kDone : kTrue)};
        };
        add_forms(real, blocks,
                  std::bind_front(real ? branch_outcome<double> : branch_outcome<std::int64_t>, comparison));
    }

    std::string first_mismatch(const abi::Story& built) const {
        for (abi::Word action = 0; action < cases.size(); ++action) {
            for (const std::int64_t left : cases[action].lefts) {
                for (const std::int64_t right : cases[action].rights) {
                    if (call(built, action, left, right) == cases[action].definition(left, right)) continue;
                    return "function " + std::to_string(action) + " of " + std::to_string(left) + ", " +
                           std::to_string(right);
                }
            }
        }
        return {};
    }

    ir::Story story;
    std::vector<Case> cases;
};

// Resumed with 10 * N, it returns 10 * N + 1.
std::vector<ir::Block> chain_of_runs(abi::Word length) {
    std::vector<ir::Block> blocks;
    for (abi::Word at = 0; at < length; ++at) {
        blocks.push_back({{}, ir::Run{ir::OpId{10 * at + 1}, ir::OpId{10 * at + 10}, ir::BlockId{at + 1}}, at});
    }
    blocks.push_back(finish(10 * length + 1));
    return blocks;
}

TEST_CASE("The constant folder does what the IR says") {
    const auto result_of = [](Outcome outcome) {
        return outcome.first == kDone ? std::optional(outcome.second) : std::nullopt;
    };
    const auto check_pair = [&](bool real, std::int64_t left, std::int64_t right) {
        CAPTURE(real, left, right);
        for (const Opcode opcode :
             {Opcode::copy, Opcode::add, Opcode::subtract, Opcode::multiply, Opcode::divide, Opcode::remainder}) {
            CAPTURE(opcode);
            CHECK(checking::fold(opcode, real, left, right) ==
                  result_of((real ? real_outcome : int_outcome)(opcode, left, right)));
        }
        for (std::uint8_t at = 0; at < 6; ++at) {
            const ir::Comparison comparison{at};
            const Outcome outcome =
                (real ? branch_outcome<double> : branch_outcome<std::int64_t>)(comparison, left, right);
            CHECK(checking::fold(comparison, real, left, right) == (outcome.first == kTrue));
        }
    };
    for (const bool real : {false, true}) {
        for (const std::int64_t left : edge_values(real)) {
            for (const std::int64_t right : edge_values(real)) check_pair(real, left, right);
        }
    }
    for (const std::int64_t whole : kInts) {
        CHECK(checking::fold(Opcode::to_float, true, whole) == result_of(real_outcome(Opcode::to_float, whole, 0)));
    }
}

TEST_CASE("Logic does on every back end what the IR says") {
    Cases all;
    for (const bool real : {false, true}) {
        for (const Opcode opcode : {Opcode::copy, Opcode::add, Opcode::subtract, Opcode::multiply, Opcode::divide,
                                    real ? Opcode::to_float : Opcode::remainder}) {
            all.add_instruction(opcode, real);
        }
        for (std::uint8_t comparison = 0; comparison < 6; ++comparison)
            all.add_branch(ir::Comparison{comparison}, real);
    }
    const abi::Word square_less =
        all.add({finish(kDone, {{Opcode::multiply, true, local(0), local(0), local(0), {}, 1},
                                {Opcode::subtract, true, kTarget, local(0), local(1), {}, 1}})});
    const abi::Word loop = all.add({{{{Opcode::add, false, kTarget, kTarget, constant(1), {}, 1}},
                                     ir::Repeat{ir::BlockId{0}, ir::OpId{kFault}},
                                     1}});
    const abi::Word chain = all.add(chain_of_runs(13));
    const abi::Word plain = all.add({finish(0)});

    for (const auto& [backend, story] : on_every_backend(all.story)) {
        INFO(backend);
        CHECK_THAT(all.first_mismatch(*story), Catch::Equals(""));
        // A fused multiply and subtract would keep the square's last 2^-60.
        const auto near_one = std::bit_cast<std::int64_t>(1 + 0x1p-30),
                   square = std::bit_cast<std::int64_t>(1 + 0x1p-29);
        CHECK(call(*story, square_less, near_one, square) == Outcome(kDone, 0));
        CHECK(call(*story, loop, 0, 0, 0, 5) == Outcome(kFault, kUntouched + 6));
        for (abi::Word at = 0; at <= 13; ++at) CHECK(call(*story, chain, 0, 0, 10 * at).first == 10 * at + 1);
        if (story->code != nullptr) CHECK(story->code[plain] == nullptr);
    }
}

}  // namespace
}  // namespace ssf::testing
