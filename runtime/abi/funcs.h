#pragma once

// What op::Apply can work out. runtime/core/machine/funcs.cpp has each one's meaning.

#include <cstdint>

namespace ssf::op {

enum class Func : std::uint8_t {
    count,
    contains,
    index_of,
    sort,
    reverse,
    sum,
    insert,
    remove_at,
    slice,
    keys,
    values,
    range,
    upper,
    capitalize,
    trim,
    replace,
    split,
    join,
    matches,
    captures,
    round,
    floor,
    ceil,
    power,
    root,
    fixed,
    stray,  // Fails: a scene, action or character is one that the story never puts there.
};
inline constexpr Func kLastFunc = Func::stray;

// Whether some arguments are a story error, besides those whose result is past a limit on size.
constexpr bool can_fail(Func func) {
    switch (func) {
        case Func::sum:
        case Func::insert:
        case Func::remove_at:
        case Func::range:
        case Func::round:
        case Func::floor:
        case Func::ceil:
        case Func::power:
        case Func::root:
        case Func::fixed:
        case Func::stray:
            return true;
        case Func::count:
        case Func::contains:
        case Func::index_of:
        case Func::sort:
        case Func::reverse:
        case Func::slice:
        case Func::keys:
        case Func::values:
        case Func::upper:
        case Func::capitalize:
        case Func::trim:
        case Func::replace:
        case Func::split:
        case Func::join:
        case Func::matches:
        case Func::captures:
            break;
    }
    return false;
}

}  // namespace ssf::op
