#pragma once

#include <chrono>

namespace ssf::explore {

class Deadline {
public:
    explicit Deadline(double seconds = 0) : seconds_(seconds) {}
    double seconds_left() const { return seconds_ - std::chrono::duration<double>(Clock::now() - start_).count(); }
    bool passed() const { return seconds_left() <= 0; }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
    double seconds_;
};

}  // namespace ssf::explore
