#pragma once

// Collections and records that are known before the story runs.

#include <optional>
#include <span>
#include <vector>

#include "compiler/base/source.h"
#include "compiler/check/typed.h"
#include "runtime/value/constants.h"

namespace ssf::checking {

class World;

inline ConstantItem as_item(const Typed& constant) {
    return {abi::kind_of(constant.type), constant.bits, constant.chars};
}

// A map's keys and values come in turn. A set or a map is put in order, and of equal keys the last is kept.
Typed constant_of(World& world, TypeId type, std::span<const Typed> items, Span span);
std::vector<Typed> items_of(World& world, const Typed& constant);

// What a map gives for a key that it lacks. Nothing for a row, a scene, an action or a character.
std::optional<Typed> zero_of(World& world, TypeId type, Span span);

}  // namespace ssf::checking
