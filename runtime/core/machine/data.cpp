#include "runtime/core/machine/data.h"

#include <ssf/text.h>

#include <algorithm>

#include "runtime/core/machine/words.h"
#include "runtime/value/hash.h"
#include "runtime/value/limits.h"
#include "runtime/value/numbers.h"
#include "runtime/value/scalars.h"
#include "runtime/value/unicode.h"

namespace ssf::core {
namespace {

std::optional<std::int64_t> parse_member(const Program& program, abi::TypeId type, std::string_view text) {
    const std::string name = to_nfc(trim(text));
    const abi::Table<abi::TypePart> members = program.story.parts_of(type);
    for (Word member = 0; member < members.count; ++member) {
        if (program.str(members[member].name) == name) return member;
    }
    return {};
}

template <class Number>
std::optional<Datum> whole_datum(const std::optional<Number>& number) {
    return number ? std::optional(Datum{{.i = *number}}) : std::nullopt;
}

template <class Number>
int sign_between(Number left, Number right) {
    return left < right ? -1 : left > right ? 1 : 0;
}

int compare_items(abi::TypeId type, std::span<const Datum> left, std::span<const Datum> right) {
    for (std::size_t at = 0; at < std::min(left.size(), right.size()); ++at) {
        if (const int sign = compare(type, left[at], right[at]); sign != 0) return sign;
    }
    return sign_between(left.size(), right.size());
}

void pack_datum(const Datum& value, std::string& out) {
    pack_number(static_cast<std::uint64_t>(value.scalar.i), out);
    pack(value.box, out);
}

}  // namespace

void print(const Program& program, abi::TypeId type, const Datum& value, std::string& out) {
    switch (abi::kind_of(type)) {
        case abi::Type::none:
        case abi::Type::integer:
        case abi::Type::real:
        case abi::Type::boolean:
        case abi::Type::enumeration:
            return append_scalar(program.story, type, value.scalar, out);
        case abi::Type::string:
        case abi::Type::image:
        case abi::Type::audio:
            out += value.box.chars();
            return;
        case abi::Type::text:
            Text text;
            render(program, value.box, text.marked);
            out += text.plain();
            return;
    }
}

std::string print(const Program& program, abi::TypeId type, const Datum& value) {
    std::string out;
    print(program, type, value, out);
    return out;
}

std::optional<Datum> parse(const Program& program, abi::TypeId type, std::string_view text) {
    if (text.size() > kLongestString || !is_utf8(text)) return {};
    switch (abi::kind_of(type)) {
        case abi::Type::integer:
            return whole_datum(parse_int(text));
        case abi::Type::real:
            if (const auto real = parse_float(text)) return Datum{{.f = *real}};
            return {};
        case abi::Type::boolean:
            return whole_datum(parse_bool(text));
        case abi::Type::enumeration:
            return whole_datum(parse_member(program, type, text));
        case abi::Type::string:
        case abi::Type::text:
        case abi::Type::image:
        case abi::Type::audio:
            return Datum{{}, Box(text)};
        case abi::Type::none:
            break;
    }
    return {};
}

Value to_value(const Program& program, abi::TypeId type, const Datum& value) {
    switch (abi::kind_of(type)) {
        case abi::Type::integer:
            return value.scalar.i;
        case abi::Type::real:
            return value.scalar.f;
        case abi::Type::boolean:
            return value.scalar.i != 0;
        case abi::Type::none:
        case abi::Type::enumeration:
        case abi::Type::string:
        case abi::Type::text:
        case abi::Type::image:
        case abi::Type::audio:
            break;
    }
    return print(program, type, value);
}

int compare(abi::TypeId type, const Datum& left, const Datum& right) {
    switch (abi::kind_of(type)) {
        case abi::Type::none:
        case abi::Type::integer:
        case abi::Type::boolean:
        case abi::Type::enumeration:
            return sign_between(left.scalar.i, right.scalar.i);
        case abi::Type::real:
            return sign_between(left.scalar.f, right.scalar.f);
        case abi::Type::text:
            if (left.box.message() != right.box.message()) return sign_between(left.box.message(), right.box.message());
            if (left.box.message() != kNone) return compare_items(type, left.box.items(), right.box.items());
            break;
        case abi::Type::string:
        case abi::Type::image:
        case abi::Type::audio:
            break;
    }
    return compare_composed(left.box.chars(), right.box.chars());
}

// An empty box is one zero byte.
void pack(const Box& box, std::string& out) {
    const std::string_view chars = box.chars();
    const bool nests = box.bytes() != chars.size();
    pack_number(2 * chars.size() + (nests ? 1 : 0), out);
    out += chars;
    if (!nests) return;
    for (const std::size_t number :
         {std::size_t{box.message()}, std::size_t{box.depth()}, box.bytes() - chars.size(), box.items().size()}) {
        pack_number(number, out);
    }
    for (const Datum& item : box.items()) pack_datum(item, out);
}

void unpack(std::string_view& bytes, Box& box) {
    const std::uint64_t head = unpack_number(bytes);
    box.assign(bytes.substr(0, head / 2));
    bytes.remove_prefix(head / 2);
    if (head % 2 == 0) return;
    Box::Contents& contents = box.edit();
    contents.message = static_cast<Word>(unpack_number(bytes));
    contents.depth = static_cast<Word>(unpack_number(bytes));
    contents.nested_bytes = unpack_number(bytes);
    contents.items.resize(unpack_number(bytes));
    for (Datum& item : contents.items) {
        item.scalar.i = static_cast<std::int64_t>(unpack_number(bytes));
        unpack(bytes, item.box);
    }
}

std::uint64_t hash(const Datum& value) {
    std::string bytes;
    pack_datum(value, bytes);
    return hash_bytes(bytes);
}

Datum constant_value(const Program& program, const abi::Operand& constant) {
    if (!constant.given()) return {};
    return abi::is_scalar(constant.kind()) ? Datum{{.i = constant.bits()}} : Datum{{}, program.constant(constant)};
}

Datum starting_value(const Program& program, const abi::Variable& variable) {
    abi::Operand start = abi::Operand::make(abi::Place::constant, abi::kind_of(variable.type), 0, 0);
    start.low = variable.low;
    start.high = variable.high;
    return constant_value(program, start);
}

Datum get(const State& state, const abi::Variable& variable) {
    if (abi::is_scalar(variable.type)) return {state.scalars[variable.slot]};
    return {{}, state.boxes[variable.slot]};
}

void set(State& state, const abi::Variable& variable, Datum value) {
    if (abi::is_scalar(variable.type)) {
        state.scalars[variable.slot] = value.scalar;
    } else {
        state.boxes[variable.slot] = std::move(value.box);
    }
}

}  // namespace ssf::core
