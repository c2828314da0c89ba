#include "runtime/core/machine/spawns.h"

#include <algorithm>
#include <utility>

#include "runtime/core/machine/data.h"
#include "runtime/value/hash.h"

namespace ssf::core {
namespace {

std::uint64_t hash_of(const Spawn& spawn) {
    std::uint64_t sum = hash_bytes(spawn.motion.sprite, spawn.action) + static_cast<std::uint64_t>(spawn.delay_ms);
    for (const Datum& argument : spawn.arguments) sum = hash_bytes({}, sum) + hash(argument);
    return sum;
}

}  // namespace

std::vector<Spawn> Spawns::list() const {
    std::vector<Spawn> spawns;
    spawns.reserve(all_.size());
    for (const auto& [order, spawn] : all_) spawns.push_back(spawn);
    return spawns;
}

bool Spawns::contains(const Spawn& spawn) const {
    const std::uint64_t rest = hash_of(spawn);
    const auto end = by_name_.lower_bound({spawn.name, rest, INT64_MAX});
    for (auto one = by_name_.lower_bound({spawn.name, rest, 0}); one != end; ++one) {
        if (all_.at(std::get<2>(*one)) == spawn) return true;
    }
    return false;
}

bool Spawns::operator==(const Spawns& other) const {
    const auto spawn = &decltype(all_)::value_type::second;
    return std::ranges::equal(all_, other.all_, {}, spawn, spawn);
}

void Spawns::add(Spawn spawn) {
    const Order order = all_.empty() ? 0 : all_.rbegin()->first + 1;
    by_name_.emplace(spawn.name, hash_of(spawn), order);
    by_motion_.emplace(spawn.motion, order);
    all_.emplace(order, std::move(spawn));
}

void Spawns::remove(Order order) {
    const auto found = all_.find(order);
    by_name_.erase(by_name_.find({found->second.name, hash_of(found->second), order}));
    by_motion_.erase(by_motion_.find({found->second.motion, order}));
    all_.erase(found);
}

void Spawns::remove_named(const std::string& name) {
    for (auto one = by_name_.lower_bound({name, 0, 0}); one != by_name_.end() && std::get<0>(*one) == name;)
        remove(std::get<2>(*one++));
}

void Spawns::remove_waiting_for(const MotionKey& motion) {
    for (auto one = by_motion_.lower_bound({motion, 0}); one != by_motion_.end() && one->first == motion;)
        remove(one++->second);
}

}  // namespace ssf::core
