#pragma once

// What the ops of screens do. Each throws StoryError.

#include "runtime/core/machine/context.h"

namespace ssf::core::handlers {

bool run(Context& context, const Operands& operands, const op::Screen& screen);
void run(Context& context, const Operands& operands, const op::Dismiss& dismiss);
void run(Context& context, const Operands& operands, const op::Mount& mounted);
void run(Context& context, const Operands& operands, const op::Unmount& unmount);
void run(Context& context, const Operands& operands, const op::Open& open);
void run(Context& context, const Operands& operands, const op::Set& set);
void run(Context& context, const Operands& operands, const op::Range& range);
void run(Context& context, const Operands& operands, const op::Control& control);
void run(Context& context, const Operands& operands, const op::Close& close);
void run(Context& context, const Operands& operands, const op::Enter& enter);
void run(Context& context, const Operands& operands, const op::Exit& exit);
void run(Context& context, const Operands& operands, const op::Content& content);
void run(Context& context, const Operands& operands, const op::Instance& instance);
void run(Context& context, const Operands& operands, const op::Borrow& borrow);
void run(Context& context, const Operands& operands, const op::Player& player);

}  // namespace ssf::core::handlers
