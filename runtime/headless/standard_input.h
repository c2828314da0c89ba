#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>

namespace ssf {

// Standard input by lines. Unlike stdio, it can tell when it is about to wait.
class StandardInput {
public:
    // `before_waiting` is called before each wait; with `repeat`, also every few milliseconds during it.
    // `take_waker` is as in TerminalOptions, and may be empty.
    using TakeWaker = std::function<void(std::function<void()>)>;
    StandardInput(std::function<void()> before_waiting, bool repeat, TakeWaker take_waker);
    StandardInput(const StandardInput&) = delete;
    StandardInput& operator=(const StandardInput&) = delete;
    ~StandardInput();

    static bool is_terminal();
    // Nothing at the end of input. A line far past the longest that can be typed is cut, and still too long.
    std::optional<std::string> next_line();

private:
    void open_waker();
    void close_waker();
    bool refill();

    std::function<void()> before_waiting_;
    bool repeat_;
    TakeWaker take_waker_;
    std::array<int, 2> wakes_ = {-1, -1};  // A pipe.
    bool first_ = true;
    bool after_return_ = false;
    std::string buffer_;
    std::size_t used_ = 0;
};

}  // namespace ssf
