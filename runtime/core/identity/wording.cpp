// A text is cut into overlapping groups of letters. The ten groups with the lowest hashes are a sample that a small
// edit hardly changes, and each sets one of 47 bits. Sixteen more bits are a hash of all the letters.

#include "runtime/core/identity/wording.h"

#include <algorithm>
#include <array>
#include <bit>

#include "runtime/value/hash.h"
#include "runtime/value/markup.h"
#include "runtime/value/unicode.h"

namespace ssf::core {
namespace {

constexpr unsigned kExactBits = 16, kSampleBits = 47;
constexpr std::uint64_t kOpaque = std::uint64_t{1} << 63U;
constexpr std::size_t kEnoughLetters = 10;

std::uint64_t sample_of(Wording wording) { return (wording.bits & kOpaque) != 0 ? 0 : wording.bits >> kExactBits; }

bool is_letter(char32_t character) {
    if (character < 0x80) return (character | 0x20U) - 'a' < 26 || character - '0' < 10;
    const auto within = [&](char32_t first, char32_t last) { return character >= first && character <= last; };
    return !within(0x80, 0xBF) && !within(0x2000, 0x206F) && !within(0x3000, 0x303F) && !within(0xFF01, 0xFF0F) &&
           !within(0xFF1A, 0xFF1F);
}

class Sampler {
public:
    Sampler() { lowest_.fill(UINT32_MAX); }

    void add(std::string_view marked) {
        for (Mark mark; !marked.empty();) {
            for (std::string_view text = take_until_mark(marked, mark); !text.empty();) {
                char32_t character = static_cast<unsigned char>(text[0]);
                if (character < 0x80) {
                    text.remove_prefix(1);
                } else {
                    character = take_character(text);
                }
                add(!is_letter(character) ? U' ' : character < 0x80 ? character | 0x20U : character);
            }
        }
        add(U' ');
    }

    std::size_t letters() const { return letters_; }

    Wording wording() const {
        std::uint64_t sample = 0;
        for (const std::uint32_t hash : lowest_)
            sample |= hash != UINT32_MAX ? std::uint64_t{1} << hash % kSampleBits : 0;
        return {sample << kExactBits | whole_ >> (64 - kExactBits)};
    }

private:
    static constexpr std::uint64_t kOdd = 0x9E3779B97F4A7C15;
    // From here on, a character is as a rule a syllable or a word.
    static constexpr char32_t kFirstWide = 0x2E80;

    void add(char32_t character) {
        if (character == ' ' && last_ == ' ') return;
        whole_ = (std::rotl(whole_, 21) ^ character) * kOdd;
        if (character != ' ') letters_ += character >= kFirstWide ? 2 : 1;
        const std::uint64_t first = character >= kFirstWide ? 0 : before_last_;
        if (first != 0 || character >= kFirstWide) sample((first << 21U | last_) << 21U | character);
        before_last_ = last_;
        last_ = character;
    }

    void sample(std::uint64_t group) {
        group *= kOdd;
        const auto hash = static_cast<std::uint32_t>((group ^ group >> 32U) * kOdd >> 32U);
        if (hash >= lowest_.back()) return;
        auto place = std::lower_bound(lowest_.begin(), lowest_.end(), hash);
        if (*place == hash) return;
        std::copy_backward(place, lowest_.end() - 1, lowest_.end());
        *place = hash;
    }

    std::array<std::uint32_t, 10> lowest_{};
    std::uint64_t whole_ = 0;
    std::size_t letters_ = 0;
    char32_t before_last_ = 0, last_ = ' ';
};

}  // namespace

int Wording::weight() const { return std::popcount(sample_of(*this)); }

Wording wording_of(std::initializer_list<std::string_view> pieces) {
    Sampler sampler;
    for (const std::string_view piece : pieces) {
        if (sampler.letters() < kEnoughLetters) sampler.add(piece);
    }
    if (sampler.letters() > 0) return sampler.wording();
    // "..." and "?!" are different lines.
    return pieces.begin()->empty() ? Wording{} : opaque_wording(key_of(*pieces.begin()));
}

Wording opaque_wording(std::uint32_t key) { return {kOpaque | key}; }

int likeness(Wording a, Wording b) {
    if (a == b) return 100;
    const int shared = std::popcount(sample_of(a) & sample_of(b));
    return shared == 0 ? 0 : std::min(95, 200 * shared / (a.weight() + b.weight()));
}

}  // namespace ssf::core
