#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "runtime/core/machine/datum.h"

namespace ssf::core {

// A sprite's move or one of its swings. Each can owe one callback.
struct MotionKey {
    enum class Axis : std::uint8_t { none, move, across, down };
    std::string sprite;
    Axis axis = Axis::none;

    auto operator<=>(const MotionKey&) const = default;
};

// How to start an ambient task again.
struct Spawn {
    std::string name;
    abi::Word action = abi::kNone;
    std::vector<Datum> arguments;
    MotionKey motion;
    std::int64_t delay_ms = 0;

    bool operator==(const Spawn&) const = default;
};

// The ambient tasks that a scene has started. No change to them looks through them all.
class Spawns {
public:
    std::size_t size() const { return all_.size(); }
    // The oldest first.
    std::vector<Spawn> list() const;
    bool contains(const Spawn& spawn) const;
    bool operator==(const Spawns& other) const;

    void add(Spawn spawn);
    void remove_named(const std::string& name);
    void remove_waiting_for(const MotionKey& motion);

private:
    using Order = std::int64_t;
    void remove(Order order);

    std::map<Order, Spawn> all_;
    std::set<std::tuple<std::string, std::uint64_t, Order>> by_name_;  // With a hash of the rest.
    std::set<std::pair<MotionKey, Order>> by_motion_;
};

}  // namespace ssf::core
