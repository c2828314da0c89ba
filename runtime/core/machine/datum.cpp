#include "runtime/core/machine/datum.h"

#include <algorithm>

#include "runtime/core/machine/items.h"

namespace ssf::core {

Box::Contents& Box::unshare() {
    contents_ = std::make_shared<Contents>(contents_ ? *contents_ : Contents());
    return *contents_;
}

void Box::assign(std::string_view chars) {
    if (contents_.use_count() == 1 && contents_->nested_bytes == 0) {
        contents_->chars = chars;
    } else if (chars.empty()) {
        contents_.reset();
    } else {
        // The old contents are let go last, since `chars` may lie in them.
        auto fresh = std::make_shared<Contents>();
        fresh->chars = chars;
        contents_ = std::move(fresh);
    }
}

bool Box::operator==(const Box& other) const {
    if (contents_ == other.contents_) return true;
    if (height() > 1 || other.height() > 1) return bytes() == other.bytes() && items::flat(*this) == items::flat(other);
    return (chars() == other.chars() && message() == other.message() && std::ranges::equal(items(), other.items()));
}

}  // namespace ssf::core
