#include "runtime/core/machine/data.h"

#include <ssf/text.h>

#include <ssf/literal.h>

#include <algorithm>

#include "runtime/core/machine/collections.h"
#include "runtime/core/machine/words.h"
#include "runtime/value/hash.h"
#include "runtime/value/limits.h"
#include "runtime/value/numbers.h"
#include "runtime/value/scalars.h"
#include "runtime/value/unicode.h"

namespace ssf::core {
namespace {

std::optional<std::int64_t> parse_member(const Program& program, abi::TypeId type, std::string_view text) {
    std::string name = to_nfc(trim(text));
    const std::string prefix = std::string(program.str(program.story.types[abi::row_of(type)].name)) + '.';
    if (name.starts_with(prefix)) name.erase(0, prefix.size());
    const Word member = program.find_part(type, name);
    return member != kNone ? std::optional<std::int64_t>(member) : std::nullopt;
}

template <class Number>
std::optional<Datum> whole_datum(const std::optional<Number>& number) {
    return number ? std::optional(Datum{{.i = *number}}) : std::nullopt;
}

int compare_items(const abi::Story& story, abi::TypeId type, const Box& left, const Box& right) {
    const bool is_text = abi::kind_of(type) == abi::Type::text;
    const auto size = [&](const Box& box) { return is_text ? box.items().size() : box.count(); };
    const auto item = [&](const Box& box, std::size_t at) -> const Datum& {
        return is_text ? box.items()[at] : items::at(box, at);
    };
    for (std::size_t at = 0; at < std::min(size(left), size(right)); ++at) {
        const int sign = compare(story, is_text ? type : item_type(story, type, at), item(left, at), item(right, at));
        if (sign != 0) return sign;
    }
    return sign_between(size(left), size(right));
}

void print_items(const Program& program, abi::TypeId type, const Box& box, bool quoted, std::string& out) {
    const abi::Story& story = program.story;
    const bool is_record = abi::kind_of(type) == abi::Type::record;
    out.append(program.str(story.types[abi::row_of(type)].name)) += is_record ? '(' : '[';
    Word at = 0;
    items::each(box, [&](const Datum& item) {
        if (is_record && at == story.parts_of(type).count) return;
        if (at > 0) out += at % width_of(type) == 1 ? ": " : ", ";
        if (is_record) out.append(program.str(story.parts_of(type)[at].name)) += '=';
        const abi::TypeId own = item_type(story, type, at++);
        if (abi::is_composite(abi::kind_of(own))) {
            print_items(program, own, item.box, quoted, out);
        } else if (quoted && !abi::is_scalar(own)) {
            append_quoted(out, print(program, own, item));
        } else {
            print(program, own, item, out);
        }
    });
    out += is_record ? ')' : ']';
}

std::optional<Datum> from_literal(const Program& program, abi::TypeId type, const Literal& written) {
    const abi::Story& story = program.story;
    const abi::Type kind = abi::kind_of(type);
    if (!abi::is_composite(kind))
        return written.shape == Literal::Shape::word ? parse(program, type, written.word) : std::nullopt;
    const bool is_record = kind == abi::Type::record,
               is_empty_list = written.shape == Literal::Shape::list && written.items.empty();
    const auto shape = is_record                                  ? Literal::Shape::record
                       : kind == abi::Type::map && !is_empty_list ? Literal::Shape::map
                                                                  : Literal::Shape::list;
    if (written.shape != shape || to_nfc(written.word) != program.str(story.types[abi::row_of(type)].name)) return {};
    std::vector<Datum> all = is_record ? default_fields(program, type) : std::vector<Datum>(written.items.size());
    for (std::size_t at = 0; at < written.items.size(); ++at) {
        const std::optional<std::int64_t> index =
            is_record ? parse_member(program, type, written.items[at++].word) : static_cast<std::int64_t>(at);
        if (!index) return {};
        const auto place = static_cast<std::size_t>(*index);
        std::optional<Datum> item = from_literal(program, item_type(story, type, place), written.items[at]);
        if (!item) return {};
        all[place] = std::move(*item);
    }
    Box whole = collect(story, type, std::move(all));
    return is_within_limits(type, whole) ? std::optional(Datum{{}, std::move(whole)}) : std::nullopt;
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
        case abi::Type::list:
        case abi::Type::set:
        case abi::Type::map:
        case abi::Type::record:
            return print_items(program, type, value.box, false, out);
        case abi::Type::text:
            Text text;
            render(program, value.box, nullptr, text.marked);
            out += text.plain();
            return;
    }
}

std::string print(const Program& program, abi::TypeId type, const Datum& value) {
    std::string out;
    print(program, type, value, out);
    return out;
}

std::string literal(const Program& program, abi::TypeId type, const Datum& value) {
    if (!abi::is_composite(abi::kind_of(type))) return print(program, type, value);
    std::string out;
    print_items(program, type, value.box, true, out);
    return out;
}

void require_string_fits(std::size_t bytes) {
    if (bytes > kLongestString)
        throw StoryError{"this string is longer than " + std::to_string(kLongestString) + " bytes"};
}

std::optional<Datum> parse(const Program& program, abi::TypeId type, std::string_view text) {
    if (text.size() > (abi::is_composite(abi::kind_of(type)) ? kLargestCollection / 8 : kLongestString) ||
        !is_utf8(text))
        return {};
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
        case abi::Type::list:
        case abi::Type::set:
        case abi::Type::map:
        case abi::Type::record:
            if (const auto written = parse_literal(text)) return from_literal(program, type, *written);
            break;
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
        case abi::Type::list:
        case abi::Type::set:
        case abi::Type::map:
        case abi::Type::record:
            break;
    }
    return literal(program, type, value);
}

int compare(const abi::Story& story, abi::TypeId type, const Datum& left, const Datum& right) {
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
            if (const int sign = compare_items(story, type, left.box, right.box); sign != 0) return sign;
            break;
        case abi::Type::list:
        case abi::Type::set:
        case abi::Type::map:
        case abi::Type::record:
            return compare_items(story, type, left.box, right.box);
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
    pack_number(box.count(), out);
    if (box.count() > 0) return items::each(box, [&](const Datum& item) { pack_datum(item, out); });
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
    for (std::uint64_t count = unpack_number(bytes); count > 0; --count) {
        Datum item{{.i = static_cast<std::int64_t>(unpack_number(bytes))}};
        unpack(bytes, item.box);
        items::append(box, std::move(item));
    }
    if (box.count() > 0) return;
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
    return constant_value(program, abi::Operand::constant_of(variable.type, variable.low, variable.high));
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
