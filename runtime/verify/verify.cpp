#include "runtime/verify/verify.h"

#include "runtime/value/constants.h"
#include "runtime/value/limits.h"
#include "runtime/value/unicode.h"
#include "runtime/verify/subject.h"

namespace ssf {
namespace verifying {

void Subject::fail(const char* breach) const {
    const std::string number = ' ' + std::to_string(place_.index) + ": ";
    if (place_.action == kNone) throw Flaw{std::string("in the ") + place_.part + ", row" + number + breach};
    const std::string_view name = story.text + story.actions[place_.action].name;
    const std::string action = is_utf8(name) ? '`' + std::string(name) + '`' : "an action";
    throw Flaw{"in " + action + ", " + place_.part + number + breach};
}

void Subject::require_constant_in_text(const Operand& one) const {
    if (one.in_slot() || (one.given() && abi::is_scalar(one.kind()))) return;
    require(std::uint64_t{one.low} + one.high < text_size, "a constant lies outside the text");
    if (abi::is_composite(one.kind()) && sound_constants_.emplace(one.low, one.high).second)
        require_sound_items({story.text + one.low, one.high}, 1);
}

void Subject::require_sound_items(std::string_view items, std::size_t depth) const {
    require(depth <= kDeepestType + 1, "a constant is nested too deep");
    while (const std::optional<ConstantItem> item = take_item(items)) {
        if (item->kind == abi::Type::text) require_text(static_cast<std::uint64_t>(item->bits));
        if (abi::is_composite(item->kind)) require_sound_items(item->chars, depth + 1);
    }
    require(items.empty(), "a constant's items are damaged");
}

void Subject::require_type(abi::TypeId type) const {
    switch (abi::kind_of(type)) {
        case abi::Type::enumeration:
        case abi::Type::list:
        case abi::Type::set:
        case abi::Type::map:
        case abi::Type::record:
            require_row(abi::row_of(type), story.types.count);
            return require(story.types[abi::row_of(type)].id == type, "its type's row is another's");
        case abi::Type::none:
        case abi::Type::integer:
        case abi::Type::real:
        case abi::Type::boolean:
        case abi::Type::string:
        case abi::Type::text:
        case abi::Type::image:
        case abi::Type::audio:
            return require(abi::row_of(type) == 0, "a type with no parts has a row");
    }
    fail("no type is of its kind");
}

}  // namespace verifying

std::optional<std::string> find_flaw(const abi::Story& story, std::size_t text_size, const bytecode::Logic& logic) {
    verifying::Subject subject(story, text_size, logic);
    try {
        verify_tables(subject);
        verify_maps(subject);
        verify_ops(subject);
        verify_calls(subject);
        verify_logic(subject);
    } catch (verifying::Flaw& flaw) {
        return std::move(flaw.where_and_why);
    }
    return {};
}

}  // namespace ssf
