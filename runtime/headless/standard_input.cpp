#include "runtime/headless/standard_input.h"

#include <algorithm>
#include <cerrno>
#include <utility>

#include "runtime/value/limits.h"

#ifdef _WIN32
#include <future>

#include "runtime/windows/console.h"
#else
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>
#endif

namespace ssf {
namespace {

constexpr unsigned kReadSize = 16384;
constexpr int kRepeatMs = 10;
constexpr std::size_t kMostKept = 4 * kLongestTypedLine + 4;

}  // namespace

#ifdef _WIN32

bool StandardInput::is_terminal() { return windows::claim_keyboard(); }

// Nothing cuts the wait short here, so a reload waits for the next turn.
void StandardInput::open_waker() {}
void StandardInput::close_waker() {}

// A console cannot be asked whether a whole line is ready, so another thread waits for it.
bool StandardInput::refill() {
    before_waiting_();
    auto reading = std::async(repeat_ ? std::launch::async : std::launch::deferred, windows::read_input, kReadSize);
    while (reading.wait_for(std::chrono::milliseconds(kRepeatMs)) == std::future_status::timeout) before_waiting_();
    buffer_ = reading.get();
    used_ = 0;
    return !buffer_.empty();
}

#else

bool StandardInput::is_terminal() { return isatty(0) != 0; }

void StandardInput::open_waker() {
    if (!take_waker_ || pipe(wakes_.data()) != 0) return;
    // A full pipe has a wake in it already.
    fcntl(wakes_[1], F_SETFL, O_NONBLOCK);
    take_waker_([end = wakes_[1]] { return write(end, "", 1); });
}

void StandardInput::close_waker() {
    if (wakes_[0] < 0) return;
    take_waker_({});
    for (const int end : wakes_) close(end);
}

bool StandardInput::refill() {
    std::array<pollfd, 2> sources = {{{0, POLLIN, 0}, {wakes_[0], POLLIN, 0}}};
    do {
        char wake = 0;
        if (sources[1].revents != 0 && read(wakes_[0], &wake, 1) < 0) break;
        before_waiting_();
    } while (poll(sources.data(), sources.size(), repeat_ ? kRepeatMs : -1) >= 0 && sources[0].revents == 0);
    buffer_.resize(kReadSize);
    auto count = read(0, buffer_.data(), kReadSize);
    while (count < 0 && errno == EINTR) count = read(0, buffer_.data(), kReadSize);
    buffer_.resize(count > 0 ? static_cast<std::size_t>(count) : 0);
    used_ = 0;
    return count > 0;
}

#endif

StandardInput::StandardInput(std::function<void()> before_waiting, bool repeat, TakeWaker take_waker)
    : before_waiting_(std::move(before_waiting)), repeat_(repeat), take_waker_(std::move(take_waker)) {
    open_waker();
}

StandardInput::~StandardInput() { close_waker(); }

std::optional<std::string> StandardInput::next_line() {
    std::string line;
    bool ended = false;
    while (!ended && (used_ < buffer_.size() || refill())) {
        const char byte = buffer_[used_++];
        const bool second_of_pair = std::exchange(after_return_, byte == '\r') && byte == '\n';
        if (second_of_pair) continue;
        ended = byte == '\n' || byte == '\r';
        if (!ended && line.size() < kMostKept) line += byte;
    }
    if (!ended && line.empty()) return std::nullopt;
    if (std::exchange(first_, false) && line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
    return line;
}

}  // namespace ssf
