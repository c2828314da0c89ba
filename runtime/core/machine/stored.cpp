#include "runtime/core/machine/stored.h"

#include <ssf/text.h>

#include <ssf/literal.h>

#include <algorithm>
#include <cmath>

#include "runtime/core/machine/collections.h"
#include "runtime/core/machine/data.h"
#include "runtime/core/machine/words.h"
#include "runtime/value/numbers.h"
#include "runtime/value/unicode.h"

namespace ssf::core {
namespace {

using Tag = Stored::Tag;

Stored store_text(const Program& program, const Box& words) {
    Stored stored = words.message() == kNone ? Stored{Tag::words, {}, std::string(words.chars())}
                                             : Stored{Tag::message, {}, std::string(program.str(words.message()))};
    for (const Datum& hole : words.items()) stored.children.push_back(store_text(program, hole.box));
    return stored;
}

std::optional<Box> restore_text(const Program& program, const Stored& stored) {
    if ((stored.tag != Tag::words && stored.tag != Tag::message) || !is_utf8(Text{stored.text}.plain())) return {};
    std::vector<Datum> holes;
    for (const Stored& child : stored.children) {
        std::optional<Box> hole = restore_text(program, child);
        if (!hole) return {};
        holes.push_back({{}, std::move(*hole)});
    }
    const abi::Str message = stored.tag == Tag::message ? program.find_message(stored.text) : kNone;
    if (stored.tag == Tag::message && message == kNone) {
        std::string marked;
        render_template(program, stored.text, holes, nullptr, marked);
        return Box(marked);
    }
    Box words = message != kNone ? message_words(message) : Box(stored.text);
    try {
        for (Datum& hole : holes) add_hole(words, std::move(hole.box));
    } catch (const StoryError&) {
        return {};
    }
    return words;
}

std::optional<Datum> restore_member(const Program& program, abi::TypeId type, const std::string& name) {
    const Word member = program.find_part(type, name);
    return member != kNone ? std::optional(Datum{{.i = member}}) : std::nullopt;
}

Stored store_items(const Program& program, abi::TypeId type, const Box& box) {
    const abi::Story& story = program.story;
    const abi::Type kind = abi::kind_of(type);
    Stored stored{kind == abi::Type::record ? Tag::record
                  : kind == abi::Type::map  ? Tag::map
                                            : Tag::list,
                  {},
                  std::string(program.str(story.types[abi::row_of(type)].name))};
    stored.children.reserve(box.count());
    Word at = 0;
    items::each(box, [&](const Datum& item) {
        if (kind == abi::Type::record) {
            if (at == story.parts_of(type).count) return;
            stored.children.push_back({Tag::member, {}, std::string(program.str(story.parts_of(type)[at].name))});
        }
        stored.children.push_back(store(program, item_type(story, type, at++), item));
    });
    return stored;
}

// Fields with no names go by their places, and must all be there.
std::optional<Datum> restore_record(const Program& program, abi::TypeId type, const Stored& value,
                                    std::vector<Dropped>& dropped) {
    std::vector<Datum> fields = default_fields(program, type);
    for (std::size_t at = 0; at + 1 < value.children.size(); at += 2) {
        const std::string& name = value.children[at].text;
        if (name.empty() && value.children.size() != 2 * fields.size()) return {};
        const Word field = name.empty() ? static_cast<Word>(at / 2) : program.find_part(type, name);
        std::optional<Datum> own =
            field != kNone ? restore(program, item_type(program.story, type, field), value.children[at + 1], &dropped)
                           : std::nullopt;
        if (own) {
            fields[field] = std::move(*own);
        } else if (field != kNone && value.children[at + 1].tag == Tag::member) {
            return {};  // A sword must not turn into the table's first row.
        } else {
            dropped.push_back({name + '=' + print(value.children[at + 1]), !name.empty() && field == kNone});
        }
    }
    return Datum{{}, items::of(std::move(fields))};
}

std::optional<Datum> restore_items(const Program& program, abi::TypeId type, const Stored& value,
                                   std::vector<Dropped>& dropped) {
    const abi::Type kind = abi::kind_of(type);
    if (kind == abi::Type::record)
        return value.tag == Tag::record ? restore_record(program, type, value, dropped) : std::nullopt;
    if (value.tag != (kind == abi::Type::map ? Tag::map : Tag::list)) return {};
    Box whole;
    const std::size_t width = width_of(type);
    for (std::size_t at = 0; at + width <= value.children.size(); at += width) {
        const auto part = [&](std::size_t which) {
            return restore(program, item_type(program.story, type, which), value.children[at + which], &dropped);
        };
        std::optional<Datum> key = part(0), own = width == 2 ? part(1) : Datum{};
        if (key && own) {
            add_entry(program.story, type, whole, std::move(*key), std::move(*own));
        } else {
            dropped.push_back({print(value.children[at])});
        }
    }
    return is_within_limits(type, whole) ? std::optional(Datum{{}, std::move(whole)}) : std::nullopt;
}

void print_children(const Stored& value, std::string& out) {
    for (std::size_t at = 0; at < value.children.size(); ++at) {
        const Stored& child = value.children[at];
        if (at > 0) out += value.tag == Tag::list || at % 2 == 0 ? ", " : value.tag == Tag::map ? ": " : "=";
        const bool is_string = child.tag == Tag::string || child.tag == Tag::image || child.tag == Tag::audio ||
                               child.tag == Tag::words || child.tag == Tag::message;
        if (is_string) {
            append_quoted(out, print(child));
        } else {
            out += print(child);
        }
    }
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
        case abi::Type::list:
        case abi::Type::set:
        case abi::Type::map:
        case abi::Type::record:
            return store_items(program, type, value.box);
        case abi::Type::none:
            break;
    }
    return {};
}

std::optional<Datum> restore_whole(const Program& program, abi::TypeId type, const Stored& value) {
    std::vector<Dropped> dropped;
    std::optional<Datum> restored = restore(program, type, value, &dropped);
    return std::ranges::all_of(dropped, &Dropped::is_old_field) ? restored : std::nullopt;
}

std::optional<Datum> restore(const Program& program, abi::TypeId type, const Stored& value,
                             std::vector<Dropped>* dropped) {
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
        case abi::Type::list:
        case abi::Type::set:
        case abi::Type::map:
        case abi::Type::record: {
            std::vector<Dropped> unheard;
            return restore_items(program, type, value, dropped != nullptr ? *dropped : unheard);
        }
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
        case Tag::list:
        case Tag::map:
            print_children(value, out = "[");
            return out + ']';
        case Tag::record:
            print_children(value, out = value.text + '(');
            return out + ')';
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
