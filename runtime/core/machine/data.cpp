#include "runtime/core/machine/data.h"

#include <ssf/text.h>

#include "runtime/core/machine/words.h"
#include "runtime/value/limits.h"
#include "runtime/value/numbers.h"
#include "runtime/value/unicode.h"

namespace ssf::core {
namespace {

std::optional<std::int64_t> parse_member(const Program& program, abi::FullType type, std::string_view text) {
    const abi::Enum& row = program.story.enums[abi::enum_of(type)];
    const std::string name = to_nfc(trim(text));
    for (Word member = 0; member < row.member_count; ++member) {
        if (program.str(program.story.names[row.first_member + member]) == name) return member;
    }
    return {};
}

template <class Number>
std::optional<Datum> whole_datum(const std::optional<Number>& number) {
    return number ? std::optional(Datum{{.i = *number}}) : std::nullopt;
}

}  // namespace

void append_scalar(const Program& program, abi::FullType type, Slot value, std::string& out) {
    const abi::Type kind = abi::type_of(type);
    if (kind == abi::Type::integer) append_int(out, value.i);
    if (kind == abi::Type::real) append_float(out, value.f);
    if (kind == abi::Type::boolean) out += bool_text(value.i != 0);
    if (kind == abi::Type::enumeration) {
        const abi::Enum& row = program.story.enums[abi::enum_of(type)];
        out += program.str(program.story.names[row.first_member + static_cast<Word>(value.i)]);
    }
}

std::string print(const Program& program, abi::FullType type, const Datum& value) {
    if (abi::type_of(type) == abi::Type::text) {
        Text text;
        render(program, value.chars, text.marked);
        return text.plain();
    }
    std::string out = value.chars;
    append_scalar(program, type, value.scalar, out);
    return out;
}

std::optional<Datum> parse(const Program& program, abi::FullType type, std::string_view text) {
    if (text.size() > kLongestString || !is_utf8(text)) return {};
    switch (abi::type_of(type)) {
        case abi::Type::integer:
            return whole_datum(parse_int(text));
        case abi::Type::real:
            if (const auto real = parse_float(text)) return Datum{{.f = *real}};
            return {};
        case abi::Type::boolean:
            return whole_datum(parse_bool(text));
        case abi::Type::enumeration:
            return whole_datum(parse_member(program, type, text));
        case abi::Type::text:
            return Datum{{}, plain_words(text)};
        case abi::Type::string:
        case abi::Type::image:
        case abi::Type::audio:
            return Datum{{}, std::string(text)};
        case abi::Type::none:
            break;
    }
    return {};
}

Value to_value(const Program& program, abi::FullType type, const Datum& value) {
    const abi::Type kind = abi::type_of(type);
    if (kind == abi::Type::integer) return value.scalar.i;
    if (kind == abi::Type::real) return value.scalar.f;
    if (kind == abi::Type::boolean) return value.scalar.i != 0;
    return print(program, type, value);
}

Datum starting_value(const Program& program, const abi::Variable& variable) {
    if (!abi::is_scalar(abi::type_of(variable.type))) return {{}, {program.story.text + variable.low, variable.high}};
    return {{.i = static_cast<std::int64_t>(std::uint64_t{variable.high} << 32U | variable.low)}};
}

Datum get(const State& state, const abi::Variable& variable) {
    if (abi::is_scalar(abi::type_of(variable.type))) return {state.scalars[variable.slot]};
    return {{}, state.strings[variable.slot]};
}

void set(State& state, const abi::Variable& variable, Datum value) {
    if (abi::is_scalar(abi::type_of(variable.type))) {
        state.scalars[variable.slot] = value.scalar;
    } else {
        state.strings[variable.slot] = std::move(value.chars);
    }
}

Stored store(const Program& program, abi::FullType type, const Datum& value) {
    return {abi::type_of(type), print(program, type, value)};
}

std::optional<Datum> restore(const Program& program, abi::FullType type, const Stored& value) {
    return value.type == abi::type_of(type) ? parse(program, type, value.text) : std::nullopt;
}

std::string changed_type_notice(const Program& program, const abi::Variable& variable) {
    return "`" + program.full_name(variable.scene, variable.name) +
           "` has changed its type, so its old value could not be kept.";
}

}  // namespace ssf::core
