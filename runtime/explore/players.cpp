#include "runtime/explore/players.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

namespace ssf::explore {

Player::Player(const abi::Story& story, const Facts& facts, std::unique_ptr<Gauge> measure)
    : gauge(std::move(measure)),
      program(gauge ? gauge->measuring(story) : story),
      runner(program, facts, samplings),
      lister(program, facts, runner, samplings),
      met(story.ops.count + story.options.count) {
    runner.met = &met;
}

Players::Players(const abi::Story& story, const Facts& facts, const Deadline& deadline, Guide* guide) {
    while (all.size() < std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, kMost))
        all.emplace_back(story, facts, guide != nullptr ? guide->gauge() : nullptr).runner.deadline = deadline;
}

void Players::run(std::size_t count, const std::function<void(Player&, std::size_t)>& task) {
    std::atomic<std::size_t> next = 0;
    const auto work = [&](Player& player) {
        for (std::size_t number = next++; number < count; number = next++) task(player, number);
    };
    std::vector<std::future<void>> others;
    for (std::size_t at = 1; at < all.size(); ++at) others.push_back(std::async(work, std::ref(all[at])));
    work(all[0]);
    for (auto& other : others) other.get();
}

}  // namespace ssf::explore
