#include "runtime/image/image.h"

#include <catch2/catch.hpp>
#include <cstring>

#include "compiler/base/files.h"
#include "compiler/image/write_image.h"
#include "compiler/ir/assemble.h"
#include "tests/image/trial.h"
#include "tests/support/dice.h"
#include "tests/support/seeds.h"
#include "tests/support/stories.h"

namespace ssf::testing {
namespace {

using Catch::Contains;

const ir::Story& image_sample() {
    static const ir::Story story = check_story(read_file(SSF_SOURCE_DIR "/tests/image/story.ssf"));
    return story;
}

// Most fields are small numbers, so a near one gets further than a random one.
void mutate_word(std::string& contents, Dice& dice) {
    const auto some_word = [&] { return contents.data() + dice.below(contents.size() / 4) * 4; };
    char* at = some_word();
    std::uint32_t word = 0;
    std::memcpy(&word, dice.one_in(6) ? some_word() : at, 4);
    const std::uint32_t changes[] = {
        word + 1, word - 1,  word + 4, word + 256, word ^ (1U << dice.below(32)), word ^ (1U << dice.below(10)),
        0,        abi::kNone};
    std::memcpy(at, &dice.pick(changes), 4);
}

TEST_CASE("An image holds every table") {
    const ir::Story& story = image_sample();
    const auto loaded = read_image(write_image(story));
    CHECK_THAT(std::string(first_difference(*loaded, story)), Catch::Equals(""));
}

TEST_CASE("A damaged image is refused with its cause") {
    const std::string image = write_image(image_sample());
    const auto flipped = [&](std::size_t at) {
        std::string changed = image;
        changed[at] ^= 0x10;
        return changed;
    };
    CHECK_THROWS_WITH(read_image(""), "it is empty");
    CHECK_THROWS_WITH(read_image("PK\3\4"), "it is not a story image");
    CHECK_THROWS_WITH(read_image(flipped(8)), Contains("another version"));
    CHECK_THROWS_WITH(read_image(flipped(12)), Contains("another version"));
    CHECK_THROWS_WITH(read_image(image.substr(0, 20)), "it is cut short");
    CHECK_THROWS_WITH(read_image(image.substr(0, image.size() - 9)), "it is cut short: 9 bytes are missing");
    CHECK_THROWS_WITH(read_image(image + '\0'), Contains("past its end"));
    CHECK_THROWS_WITH(read_image(flipped(image.size() / 2)), Contains("its checksum is wrong"));
    CHECK_THROWS_WITH(read_image(image_around(image_contents(image).substr(0, 80))), Contains("the section `ops`"));

    std::size_t refused = 0;
    for (std::size_t at = 0; at < image.size(); ++at) {
        for (const std::string& damaged : {flipped(at), image.substr(0, at)}) {
            try {
                read_image(damaged);
            } catch (const ImageError&) {
                ++refused;
            }
        }
    }
    CHECK(refused == 2 * image.size());
}

TEST_CASE("An image with a right checksum is still verified") {
    ir::Story story = image_sample();
    bytecode::Logic logic = ir::assemble(story);
    const auto load = [&] { return read_image(image_of(story.view(), story.text, logic)); };
    const auto first = [&](bytecode::Opcode opcode) -> bytecode::Instruction& {
        return *std::ranges::find(logic.instructions, opcode, &bytecode::Instruction::opcode);
    };
    REQUIRE_NOTHROW(load());
    SECTION("a string") {
        story.scenes[1].name = static_cast<abi::Str>(story.text.size());
        CHECK_THROWS_WITH(load(), "it is damaged in the scenes, row 1: a string lies outside the text");
    }
    SECTION("a frame's size") {
        story.actions[0].scalars = 1U << 30U;
        CHECK_THROWS_WITH(load(), Contains("more slots than the story could use"));
    }
    SECTION("a slot") {
        first(bytecode::Opcode::add).target = bytecode::value_at(abi::Place::variable, story.header.scalars);
        CHECK_THROWS_WITH(load(), Contains("a slot lies outside its bank"));
    }
    SECTION("a loop") {
        first(bytecode::Opcode::repeat).opcode = bytecode::Opcode::jump;
        CHECK_THROWS_WITH(load(), Contains("it loops without spending fuel"));
    }
}

TEST_CASE("Any change to an image is refused or plays") {
    const std::string sound(image_contents(write_image(image_sample())));
    REQUIRE(try_image_contents(sound));
    std::size_t tried = 0, taken = 0;
    for (const std::uint64_t seed : seeds(1500)) {
        CAPTURE(seed);
        Dice dice(seed);
        std::string contents = sound;
        for (std::size_t edits = 1 + dice.below(3); edits > 0; --edits) mutate_word(contents, dice);
        ++tried;
        taken += try_image_contents(contents) ? 1 : 0;
    }
    CHECK(taken > tried / 20);
    CHECK(taken < tried * 3 / 4);
}

}  // namespace
}  // namespace ssf::testing
