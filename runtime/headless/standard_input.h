#pragma once

#include <functional>
#include <optional>
#include <string>

namespace ssf {

// Standard input by lines. Unlike stdio, it can tell when it is about to wait.
class StandardInput {
public:
    // `before_waiting` is called before each wait; with `repeat`, also every few milliseconds during it.
    StandardInput(std::function<void()> before_waiting, bool repeat)
        : before_waiting_(std::move(before_waiting)), repeat_(repeat) {}

    static bool is_terminal();
    // Nothing at the end of input. A line far past the longest that can be typed is cut, and still too long.
    std::optional<std::string> next_line();

private:
    bool refill();

    std::function<void()> before_waiting_;
    bool repeat_;
    bool first_ = true;
    bool after_return_ = false;
    std::string buffer_;
    std::size_t used_ = 0;
};

}  // namespace ssf
