#pragma once

// Ops that make, read and change collections and records.

#include <array>

#include "runtime/core/machine/collections.h"
#include "runtime/core/machine/context.h"
#include "runtime/core/machine/data.h"
#include "runtime/core/machine/funcs.h"

namespace ssf::core::handlers {

inline void run(Context& context, const Operands& operands, const op::Build& build) {
    std::vector<Datum> all;
    all.reserve(build.items.size());
    for (const abi::Operand& item : build.items) all.push_back(operands.datum(item));
    context.spend(kItemSteps * (4 + all.size()));
    const abi::TypeId type = build.result.type();
    require_within_limits(type, operands.box_slot(build.result) = collect(context.program.story, type, std::move(all)));
}

inline void run(Context& context, const Operands& operands, const op::Item& item) {
    const Box& whole = operands.composite(item.whole);
    Datum found;
    if (item.whole.kind() == abi::Type::map) {
        const Datum key = operands.datum(item.key);
        context.charge(kItemSteps + key.box.bytes() / kBytesPerStep);
        const Datum* entry = find_entry(context.program.story, item.whole.type(), whole, key).entry;
        if (entry == nullptr && item.can_fail.bits() != 0)
            throw StoryError{"this map has no key `" + print(context.program, item.key.type(), key).append("`")};
        found = entry != nullptr ? entry[1] : operands.datum(item.fallback);
    } else {
        const std::int64_t index = operands.integer(item.key);
        if (item.can_fail.bits() != 0) require_index(index, whole.count(), whole.count());
        if (static_cast<std::uint64_t>(index) < whole.count())
            found = items::at(whole, static_cast<std::size_t>(index));
    }
    operands.put(item.result, std::move(found));
}

inline void run(Context& context, const Operands& operands, const op::Put& put) {
    Datum key = operands.datum(put.key), value = operands.datum(put.value);
    Box& whole = operands.box_slot(put.whole);
    const abi::TypeId type = put.whole.type();
    context.spend(2 * kItemSteps + key.box.bytes() / kBytesPerStep);
    if (put.whole.kind() == abi::Type::map) {
        add_entry(context.program.story, type, whole, std::move(key), std::move(value));
    } else {
        // The explorer leaves a record empty if nothing hangs on it.
        if (put.whole.kind() == abi::Type::record && whole.empty())
            whole = items::of(default_fields(context.program, type));
        items::replace(whole, require_index(key.scalar.i, whole.count(), whole.count()), std::move(value));
    }
    require_within_limits(type, whole);
}

inline void run(Context& context, const Operands& operands, const op::Change& change) {
    const abi::Story& story = context.program.story;
    const abi::TypeId type = change.whole.type();
    Datum part = operands.datum(change.part);
    Box& whole = operands.box_slot(change.whole);
    const auto apply = [&](Datum key, Datum value) {
        context.spend(kItemSteps + (change.whole.kind() == abi::Type::list ? 0 : key.box.bytes() / kBytesPerStep));
        if (change.adds.bits() != 0) {
            add_entry(story, type, whole, std::move(key), std::move(value));
            return require_within_limits(type, whole);
        }
        if (change.whole.kind() == abi::Type::list) context.spend(whole.count());
        const items::Found found = find_entry(story, type, whole, key);
        if (found.entry != nullptr) items::erase(whole, found.index, width_of(type));
    };
    if (change.each.bits() == 0) return apply(std::move(part), {});
    const std::vector<Datum> all = items::flat(part.box);
    const std::size_t width = width_of(change.part.type());
    for (std::size_t at = 0; at + width <= all.size(); at += width) apply(all[at], all[at + width - 1]);
}

inline void run(Context& context, const Operands& operands, const op::Apply& apply) {
    std::array<Argument, 3> arguments;
    for (Word at = 0; at < std::min<Word>(apply.arguments.size(), arguments.size()); ++at)
        arguments[at] = {apply.arguments[at].type(), operands.datum(apply.arguments[at])};
    const auto func = static_cast<op::Func>(apply.func.bits());
    operands.put(apply.result, apply_func(context, func, arguments[0], arguments[1], arguments[2]));
}

}  // namespace ssf::core::handlers
