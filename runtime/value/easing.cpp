#include "runtime/value/easing.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ssf {

std::optional<Ease> find_ease(std::string_view name) {
    const auto found = std::find(kEaseNames.begin(), kEaseNames.end(), name);
    if (found == kEaseNames.end()) return {};
    return static_cast<Ease>(found - kEaseNames.begin());
}

double apply(Ease ease, double t) {
    if (t <= 0 || t >= 1) return std::clamp(t, 0.0, 1.0);
    const double left = 1 - t;
    switch (ease) {
        case Ease::linear:
            return t;
        case Ease::in:
            return t * t;
        case Ease::out:
            return 1 - left * left;
        case Ease::in_out:
            return t * t * (3 - 2 * t);
        case Ease::back:
            return 1 - left * left * (2.7 * left - 1.7);
        case Ease::bounce:
            return 1 - left * left * std::abs(std::cos(3.5 * std::numbers::pi * t * t));
        case Ease::elastic:
            return 1 - left * left * left * std::cos(6.5 * std::numbers::pi * t);
    }
    return t;
}

}  // namespace ssf
