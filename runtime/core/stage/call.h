#pragma once

#include <algorithm>
#include <optional>
#include <string_view>
#include <type_traits>

#include "runtime/core/machine/operands.h"

namespace ssf::core {

// A command as it runs.
struct Call {
    Word command;
    const Operands& operands;
    Word first;  // The operand of its first argument.
    std::int64_t ms = 0;

    // The argument for the parameter at a position; nothing if it was left out.
    // A `text` is read as a Box, and anything else with characters as a std::string_view.
    template <class T>
    std::optional<T> get(Word parameter) const {
        for (Word at = first; at < operands.count(); ++at) {
            if (operands[at].parameter() == parameter) return read<T>(at);
        }
        return {};
    }

private:
    template <class T>
    T read(Word at) const {
        if constexpr (std::is_same_v<T, double>) {
            // Far beyond any screen, and small enough that no sum of them overflows.
            constexpr double kFarthest = 1e9;
            return std::clamp(operands.scalar(at).f, -kFarthest, kFarthest);
        } else if constexpr (std::is_same_v<T, std::string_view>) {
            return operands.chars(at);
        } else if constexpr (std::is_same_v<T, Box>) {
            return operands.held(at);
        } else {
            return static_cast<T>(operands.integer(at));
        }
    }
};

}  // namespace ssf::core
