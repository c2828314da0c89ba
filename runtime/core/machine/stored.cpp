#include "runtime/core/machine/stored.h"

#include <ssf/text.h>

#include <cmath>

#include "runtime/core/machine/data.h"
#include "runtime/core/machine/words.h"
#include "runtime/value/numbers.h"
#include "runtime/value/unicode.h"

namespace ssf::core {
namespace {

using Tag = Stored::Tag;

Stored store_text(const Program& program, const Box& words) {
    if (words.message() == kNone) return {Tag::words, {}, std::string(words.chars())};
    Stored stored{Tag::message, {}, std::string(program.str(words.message()))};
    for (const Datum& hole : words.items()) stored.children.push_back(store_text(program, hole.box));
    return stored;
}

std::optional<Box> restore_text(const Program& program, const Stored& stored) {
    if ((stored.tag != Tag::words && stored.tag != Tag::message) || !is_utf8(Text{stored.text}.plain())) return {};
    if (stored.tag == Tag::words) return Box(stored.text);
    std::vector<Datum> holes;
    for (const Stored& child : stored.children) {
        std::optional<Box> hole = restore_text(program, child);
        if (!hole) return {};
        holes.push_back({{}, std::move(*hole)});
    }
    const abi::Str message = program.find_message(stored.text);
    if (message == kNone) {
        std::string marked;
        render_template(program, stored.text, holes, marked);
        return Box(marked);
    }
    Box words = message_words(message);
    try {
        for (Datum& hole : holes) add_hole(words, std::move(hole.box));
    } catch (const StoryError&) {
        return {};
    }
    return words;
}

std::optional<Datum> restore_member(const Program& program, abi::TypeId type, const std::string& name) {
    if (std::optional<Datum> member = parse(program, type, name)) return member;
    const abi::TypeInfo& row = program.story.types[abi::row_of(type)];
    for (Word at = 0; at < row.part_count; ++at) {
        if (was_named(program.str(program.story.type_parts[row.first_part + at].was), name)) return Datum{{.i = at}};
    }
    return {};
}

}  // namespace

Stored store(const Program& program, abi::TypeId type, const Datum& value) {
    const auto printed = [&](Tag tag) { return Stored{tag, {}, print(program, type, value)}; };
    switch (abi::kind_of(type)) {
        case abi::Type::integer:
            return {Tag::integer, value.scalar};
        case abi::Type::real:
            return {Tag::real, value.scalar};
        case abi::Type::boolean:
            return {Tag::boolean, value.scalar};
        case abi::Type::enumeration:
            return printed(Tag::member);
        case abi::Type::string:
            return printed(Tag::string);
        case abi::Type::image:
            return printed(Tag::image);
        case abi::Type::audio:
            return printed(Tag::audio);
        case abi::Type::text:
            return store_text(program, value.box);
        case abi::Type::none:
            break;
    }
    return {};
}

std::optional<Datum> restore(const Program& program, abi::TypeId type, const Stored& value) {
    const auto scalar_if = [](bool fits, Slot scalar) { return fits ? std::optional(Datum{scalar}) : std::nullopt; };
    const auto parsed = [&](Tag tag) { return value.tag == tag ? parse(program, type, value.text) : std::nullopt; };
    switch (abi::kind_of(type)) {
        case abi::Type::integer:
            return scalar_if(value.tag == Tag::integer, value.scalar);
        case abi::Type::real:
            if (value.tag == Tag::integer) return Datum{{.f = static_cast<double>(value.scalar.i)}};
            return scalar_if(value.tag == Tag::real && std::isfinite(value.scalar.f), value.scalar);
        case abi::Type::boolean:
            return scalar_if(value.tag == Tag::boolean, {.i = value.scalar.i != 0 ? 1 : 0});
        case abi::Type::enumeration:
            return value.tag == Tag::member ? restore_member(program, type, value.text) : std::nullopt;
        case abi::Type::string:
            return parsed(Tag::string);
        case abi::Type::image:
            return parsed(Tag::image);
        case abi::Type::audio:
            return parsed(Tag::audio);
        case abi::Type::text:
            if (std::optional<Box> words = restore_text(program, value)) return Datum{{}, std::move(*words)};
            break;
        case abi::Type::none:
            break;
    }
    return {};
}

std::string print(const Stored& value) {
    std::string out;
    switch (value.tag) {
        case Tag::integer:
            append_int(out, value.scalar.i);
            return out;
        case Tag::real:
            append_float(out, value.scalar.f);
            return out;
        case Tag::boolean:
            return std::string(bool_text(value.scalar.i != 0));
        case Tag::words:
        case Tag::message:
            return Text{value.text}.plain();
        case Tag::none:
        case Tag::member:
        case Tag::string:
        case Tag::image:
        case Tag::audio:
            break;
    }
    return value.text;
}

std::string changed_type_notice(std::string_view variable) {
    return '`' + std::string(variable) + "` has changed its type, so its old value could not be kept.";
}

}  // namespace ssf::core
