#pragma once

// The properties of elements, and styles.

#include "compiler/check/context.h"

namespace ssf::checking {

// While it lives, what is lowered only reaches the player, and so may ask the player anything.
class Looking {
public:
    explicit Looking(Context& context) : context_(context), outer_(std::exchange(context.is_look, true)) {}
    Looking(const Looking&) = delete;
    Looking& operator=(const Looking&) = delete;
    ~Looking() { context_.is_look = outer_; }

private:
    Context& context_;
    bool outer_;
};

// Gives the open element the named ones among these, but for those in `taken`. Its style comes first.
void lower_properties(Context& context, Arguments arguments, std::span<const std::string_view> taken);
// One line of a style.
void lower_property(Context& context, const ast::Assign& node);

}  // namespace ssf::checking
