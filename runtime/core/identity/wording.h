#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace ssf::core {

// Eight bytes that stand for a piece of prose, and can tell how like it another is. Markup, holes, punctuation and
// the case of ASCII letters do not count. Saves hold these, so docs/save-format.md specifies them.
struct Wording {
    std::uint64_t bits = 0;  // 0 if there are no words at all.

    bool empty() const { return bits == 0; }
    // How much there is to go by, from 0 to 10: about the number of letters in a short text.
    int weight() const;
    bool operator==(const Wording&) const = default;
};

// Of marked text. Further pieces are added only while there is too little to go by.
Wording wording_of(std::initializer_list<std::string_view> pieces);
// One that is like no other unless it is equal.
Wording opaque_wording(std::uint32_t key);

// 100 for the same words, 70 or more for a slip of the pen, and about 20 for unrelated ones.
int likeness(Wording a, Wording b);

}  // namespace ssf::core
