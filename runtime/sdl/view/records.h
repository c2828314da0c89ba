#pragma once

// The records of stdlib/screens/view.ssf, as either compiled story takes them.

#include "runtime/core/machine/stored.h"
#include "runtime/sdl/settings.h"
#include "runtime/sdl/theme.h"
#include "runtime/sdl/words.h"

namespace ssf::sdl {

// A value of any type that a field can have.
struct Given {
    using Tag = core::Stored::Tag;

    Given(core::Stored stored) : value(std::move(stored)) {}
    Given(bool flag) : value{Tag::boolean, {.i = flag ? 1 : 0}} {}
    Given(std::int64_t number) : value{Tag::integer, {.i = number}} {}
    Given(double number) : value{Tag::real, {.f = number}} {}
    Given(std::string chars) : value{Tag::string, {}, std::move(chars)} {}
    Given(const char* chars) : Given(std::string(chars)) {}
    Given(Text text) : value{Tag::words, {}, std::move(text.marked)} {}

    core::Stored value;
};

core::Stored record(std::initializer_list<std::pair<const char*, Given>> fields);
inline core::Stored list(std::vector<core::Stored> items = {}) { return {Given::Tag::list, {}, {}, std::move(items)}; }
inline core::Stored image(std::string path) { return {Given::Tag::image, {}, std::move(path)}; }
inline core::Stored audio(std::string path) { return {Given::Tag::audio, {}, std::move(path)}; }

core::Stored theme_record(const Theme& theme, Point window, float text_scale, const std::string& subtitle);
core::Stored settings_record(const Settings& settings);

// The answers that need no window. Nothing for any other.
core::Stored worded(std::string_view func, const Arguments& arguments, const MenuWords& words, const Game& game);

}  // namespace ssf::sdl
