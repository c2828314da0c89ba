#pragma once

#include <ssf/abi.h>

#include <string>

namespace ssf {

// As `${}` prints it, whether the compiler folds it or the machine works it out. Appends nothing for a boxed type.
void append_scalar(const abi::Story& story, abi::TypeId type, abi::Slot value, std::string& out);

}  // namespace ssf
