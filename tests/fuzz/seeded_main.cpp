// Stands in for libFuzzer in the test suite: PROGRAM ROUNDS FOLDER… runs the target on every story in the folders,
// then on that many seeded mutations of them.

#include <algorithm>
#include <array>
#include <filesystem>
#include <vector>

#include "compiler/base/files.h"
#include "tests/fuzz/fuzz_target.h"
#include "tests/support/dice.h"

namespace {

constexpr std::array<std::string_view, 40> kSplinters = {
    "\"", "r\"",  "${",     "$",  "\\",     "{",      "}",      "(",      ")",      "\n",
    "\r", "\r\n", "\t",     ";",  ",",      ".",      ":",      "=",      "-",      "->",
    "//", "0",    "1.5",    "if", " else ", " not ",  "none",   "[b]",    "é",      "e\u0301",
    "名", "“",    "\u00A0", "＝", "\u3000", "\u200D", "\uFEFF", "\u0663", "\u2167", "\xFF"};

constexpr std::array<std::string_view, 6> kSeedTypes = {".ssf", ".smf", ".ink", ".rpy", ".tmx", ".tmj"};

void mutate(std::string& text, const std::vector<std::string>& seeds, ssf::testing::Dice& dice) {
    const std::size_t at = dice.below(text.size() + 1);
    const std::size_t cut = dice.one_in(2) ? 0 : dice.below(dice.one_in(4) ? 40 : 3);
    const std::string& other = dice.pick(seeds);
    const std::size_t from = dice.below(other.size() + 1);
    const std::string borrowed = other.substr(from, dice.below(60));
    text.replace(at, cut, dice.one_in(3) ? std::string_view(borrowed) : dice.pick(kSplinters));
}

void run(const std::string& text) {
    LLVMFuzzerTestOneInput(reinterpret_cast<const std::uint8_t*>(text.data()), text.size());
}

}  // namespace

int main(int count, char** arguments) {
    std::vector<std::string> seeds;
    for (int at = 2; at < count; ++at) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(arguments[at])) {
            const bool wanted =
                entry.is_regular_file() && std::ranges::count(kSeedTypes, entry.path().extension().string()) > 0;
            if (wanted) seeds.push_back(ssf::read_file(entry.path()));
        }
    }
    if (seeds.empty()) return EXIT_FAILURE;
    std::sort(seeds.begin(), seeds.end());
    std::for_each(seeds.begin(), seeds.end(), run);
    ssf::testing::Dice dice(1);
    for (int round = std::stoi(arguments[1]); round > 0; --round) {
        std::string text = dice.pick(seeds);
        for (std::size_t edits = 1 + dice.below(3); edits > 0; --edits) mutate(text, seeds, dice);
        run(text);
    }
    return EXIT_SUCCESS;
}
