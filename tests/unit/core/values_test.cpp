// Types and values, where a story cannot reach.

#include <catch2/catch.hpp>
#include <cmath>

#include "runtime/core/machine/data.h"
#include "runtime/core/machine/stored.h"
#include "runtime/core/machine/words.h"
#include "runtime/value/limits.h"
#include "tests/support/stories.h"

namespace ssf::core {
namespace {

using abi::Type;
using abi::type_id;
using Tag = Stored::Tag;

constexpr const char* kTwoMessages = R"(enum Mood { calm, cross }
var n = 1
scene a { set_text "Outer ${n}"; set_text "Inner ${n}" })";

struct Checked {
    explicit Checked(const char* text) : story(testing::check_story(text)), program(story.view()) {}

    abi::Str message(std::string_view start) const { return static_cast<abi::Str>(story.text.find(start)); }

    // "Outer Inner 7"
    Datum nested_text() const {
        Box inner = message_words(message("Inner")), outer = message_words(message("Outer"));
        add_hole(inner, Box("7"));
        add_hole(outer, inner);
        return {{}, outer};
    }

    ir::Story story;
    Program program;
};

TEST_CASE("Equal types have one id, however they nest") {
    ir::Story story;
    const auto holding = [&](abi::TypeId type, abi::Str name = 0) {
        return story.intern_type(Type::enumeration, name, std::array{abi::TypePart{0, type, 0}});
    };
    const abi::TypeId inner = holding(type_id(Type::integer)), outer = holding(inner);
    CHECK(holding(holding(type_id(Type::integer))) == outer);
    CHECK(story.types.size() == 2);
    CHECK(holding(type_id(Type::real)) != inner);
    CHECK(holding(inner, 1) != outer);
    CHECK(story.view().parts_of(outer)[0].type == inner);
}

TEST_CASE("A copy of a box shares its contents until one of them is written") {
    const Box first(std::string(100, 'a'));
    Box edited = first, assigned = first;
    CHECK(static_cast<const void*>(edited.chars().data()) == first.chars().data());
    edited.edit().chars += 'b';
    assigned.assign(assigned.chars().substr(98));
    CHECK(first.chars() == std::string(100, 'a'));
    CHECK(edited.chars() == std::string(100, 'a') + 'b');
    CHECK(assigned.chars() == "aa");
    assigned.assign("");
    CHECK(assigned == Box());
}

TEST_CASE("Values of every type compare, hash, pack and are stored alike") {
    const Checked checked(kTwoMessages);
    const Program& program = checked.program;
    const std::vector<Datum> strings = {{}, {{}, Box("a")}, {{}, Box("ab")}, {{}, Box("é")}};
    // Each list is in order.
    const std::vector<std::pair<abi::TypeId, std::vector<Datum>>> all = {
        {type_id(Type::integer), {{{.i = INT64_MIN}}, {{.i = 0}}, {{.i = INT64_MAX}}}},
        {type_id(Type::real), {{{.f = -2.5}}, {{.f = -0.1}}, {{.f = 1e300}}}},
        {type_id(Type::boolean), {{{.i = 0}}, {{.i = 1}}}},
        {checked.story.types[0].id, {{{.i = 0}}, {{.i = 1}}}},
        {type_id(Type::string), strings},
        {type_id(Type::image), strings},
        {type_id(Type::audio), strings},
        {type_id(Type::text), {{{}, message_words(checked.message("Outer"))}, checked.nested_text(), {}, strings[1]}},
    };
    for (const auto& typed : all) {
        const abi::TypeId type = typed.first;
        const std::vector<Datum>& values = typed.second;
        for (std::size_t at = 0; at < values.size(); ++at) {
            CAPTURE(type, at);
            const Datum copy = restore(program, type, store(program, type, values[at])).value_or(Datum{{.i = 99}});
            std::string packed;
            pack(copy.box, packed);
            std::string_view rest = packed;
            Box unpacked = checked.nested_text().box;
            unpack(rest, unpacked);
            CHECK((unpacked == copy.box && unpacked.bytes() == copy.box.bytes() && rest.empty()));
            for (std::size_t other = 0; other < values.size(); ++other) {
                CHECK(compare(program.story, type, copy, values[other]) == (at < other ? -1 : at > other ? 1 : 0));
                CHECK((copy == values[other]) == (at == other));
                CHECK((hash(copy) == hash(values[other])) == (at == other));
            }
        }
    }
}

TEST_CASE("A stored value is taken by another version of the story, if it fits") {
    const Checked before(kTwoMessages);
    const Checked after(R"(enum Mood { sad, cross }
var n = 1
scene a { "More"; set_text "Outer ${n}" })");
    const auto taken = [&](abi::TypeId type, const Stored& stored) {
        const std::optional<Datum> value = restore(after.program, type, stored);
        return value ? print(after.program, type, *value) : "nothing";
    };
    const abi::TypeId mood = after.story.types[0].id, text = type_id(Type::text);
    CHECK(taken(mood, store(before.program, before.story.types[0].id, {{.i = 1}})) == "cross");
    CHECK(taken(mood, {Tag::member, {}, "calm"}) == "nothing");
    CHECK(taken(mood, {Tag::string, {}, "cross"}) == "nothing");
    CHECK(taken(type_id(Type::real), {Tag::integer, {.i = 3}}) == "3");
    CHECK(taken(type_id(Type::integer), {Tag::real, {.f = 3}}) == "nothing");
    CHECK(taken(type_id(Type::real), {Tag::real, {.f = HUGE_VAL}}) == "nothing");
    CHECK(taken(type_id(Type::string), {Tag::string, {}, "\xFF"}) == "nothing");
    CHECK(taken(type_id(Type::string), {Tag::string, {}, std::string(kLongestString + 1, 'a')}) == "nothing");

    // The inner message is gone, and keeps its words; the outer is still a message, and so is translated.
    Stored words = store(before.program, text, before.nested_text());
    CHECK(taken(text, words) == "Outer Inner 7");
    CHECK(restore(after.program, text, words).value_or(Datum{}).box.message() == after.message("Outer"));
    words.children[0] = {Tag::integer};
    CHECK(taken(text, words) == "nothing");
}

}  // namespace
}  // namespace ssf::core
