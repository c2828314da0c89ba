#include "compiler/ir/verify.h"

#include <stdexcept>

#include "compiler/ir/assemble.h"
#include "runtime/verify/verify.h"

namespace ssf::ir {

void verify(const Story& story) {
    if (const auto flaw = find_flaw(story.view(), story.text.size(), assemble(story)))
        throw std::logic_error("bad IR " + *flaw);
}

}  // namespace ssf::ir
