#pragma once

// The properties that an element of a screen was given.

#include <ssf/elements.h>

#include <bitset>
#include <string>
#include <vector>

namespace ssf {

// A colour of its own, or one of the theme's with its opacity multiplied by `a`.
struct Tint {
    static constexpr std::uint8_t kOwn = 0xFF;
    std::uint8_t theme = kOwn;  // An index into kThemeColors.
    std::uint8_t r = 0, g = 0, b = 0, a = 0;
};

struct Setting {
    Property property{};
    When when = When::always;
    bool percent = false;  // Of a length.
    Tint tint{};
    double number = 0;    // Also a flag, or a word's index among its property's words.
    std::string chars{};  // A string, a path, or marked text as in ssf::Text.
};

class Style {
public:
    // It overrides any earlier one of its like.
    void add(Setting setting) {
        given_[static_cast<std::size_t>(setting.property)] = true;
        all_.push_back(std::move(setting));
    }
    void reserve(std::size_t more) {
        if (all_.empty()) all_.reserve(more);
    }
    const std::vector<Setting>& all() const { return all_; }

    // Null if it was not given.
    const Setting* find(Property property, When when = When::always) const {
        if (!given_[static_cast<std::size_t>(property)]) return nullptr;
        for (auto one = all_.rbegin(); one != all_.rend(); ++one) {
            if (one->property == property && one->when == when) return &*one;
        }
        return nullptr;
    }
    bool flag(Property property) const {
        const Setting* found = find(property);
        return found != nullptr && found->number != 0;
    }

private:
    std::bitset<kProperties.size()> given_;
    std::vector<Setting> all_;
};

}  // namespace ssf
