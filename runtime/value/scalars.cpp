#include "runtime/value/scalars.h"

#include "runtime/abi/exhaustive.h"
#include "runtime/value/numbers.h"

namespace ssf {

void append_scalar(const abi::Story& story, abi::TypeId type, abi::Slot value, std::string& out) {
    switch (abi::kind_of(type)) {
        case abi::Type::integer:
            return append_int(out, value.i);
        case abi::Type::real:
            return append_float(out, value.f);
        case abi::Type::boolean:
            out += bool_text(value.i != 0);
            return;
        case abi::Type::enumeration:
            // An image's verifier cannot know what logic will leave in a slot.
            if (static_cast<abi::Word>(value.i) >= story.parts_of(type).count) return;
            out += story.text + story.parts_of(type)[static_cast<abi::Word>(value.i)].name;
            return;
        case abi::Type::none:
        case abi::Type::string:
        case abi::Type::text:
        case abi::Type::image:
        case abi::Type::audio:
        case abi::Type::list:
        case abi::Type::set:
        case abi::Type::map:
        case abi::Type::record:
            return;
    }
}

}  // namespace ssf
