#pragma once

#include <deque>

#include "runtime/core/screens/viewing.h"
#include "runtime/sdl/handles.h"

namespace ssf::sdl {

class Shell;

// The window as stdlib/screens/view.ssf describes it.
class ShellView : public core::PlayerView {
public:
    explicit ShellView(Shell& shell) : shell_(shell) {}

    core::Stored ask(std::string_view func, const Arguments& arguments) override;
    void tell(std::string_view command, const Arguments& arguments) override;
    void open(std::string_view screen, std::span<const core::Datum> arguments) override;
    void close() override;

    // Does what it was told, now that no screen is running. Returns whether there was anything.
    bool obey();

private:
    Shell& shell_;
    std::deque<Action> told_;
};

// The answers about saves.
core::Stored save_slots(Shell& shell, std::int64_t page);
std::int64_t last_save_page(Shell& shell);

}  // namespace ssf::sdl
