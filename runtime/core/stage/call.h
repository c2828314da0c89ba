#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>

#include "runtime/core/machine/operands.h"

namespace ssf::core {

// A command as it runs.
struct Call {
    Word command;
    const Operands& operands;
    std::span<const abi::Operand> arguments;  // Those that were given.
    std::int64_t ms = 0;

    // The argument for the parameter at a position; nothing if it was left out.
    // A `text` is read as a Box, and anything else with characters as a std::string_view.
    template <class T>
    std::optional<T> get(Word parameter) const {
        for (const abi::Operand& argument : arguments) {
            // A story image declares its own commands, and may be wrong about them.
            if (argument.parameter() == parameter && abi::is_scalar(argument.kind()) == std::is_scalar_v<T>)
                return read<T>(argument);
        }
        return {};
    }

private:
    template <class T>
    T read(const abi::Operand& argument) const {
        if constexpr (std::is_same_v<T, double>) {
            // Far beyond any screen, and small enough that no sum of them overflows.
            constexpr double kFarthest = 1e9;
            return std::clamp(operands.scalar(argument).f, -kFarthest, kFarthest);
        } else if constexpr (std::is_same_v<T, std::string_view>) {
            return operands.chars(argument);
        } else if constexpr (std::is_same_v<T, Box>) {
            return operands.box(argument);
        } else {
            return static_cast<T>(operands.integer(argument));
        }
    }
};

}  // namespace ssf::core
