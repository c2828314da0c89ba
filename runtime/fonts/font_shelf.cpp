#include "runtime/fonts/font_shelf.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

namespace ssf {
namespace {

constexpr float kRegularWeight = 400, kMediumWeight = 500, kBoldWeight = 700;

struct WantedStyle {
    float width = 100;
    bool italic = false;
    float weight = kRegularWeight;
};

// As in CSS: failing the weight itself, bold looks to heavier faces first, and the rest to lighter ones.
auto distance(const Face& face, const WantedStyle& wanted) {
    const bool wrong_side = wanted.weight > kMediumWeight
                                ? face.weight < wanted.weight
                                : face.weight > (wanted.weight < kRegularWeight ? wanted.weight : kMediumWeight);
    const bool light_for_regular = wanted.weight >= kRegularWeight && face.weight < kRegularWeight;
    return std::tuple(std::abs(face.width - wanted.width), face.italic != wanted.italic, wrong_side, light_for_regular,
                      std::abs(face.weight - wanted.weight), face.other_axes);
}

// A face that is for no one language suits all of them, and one kind of Chinese is nearest to another.
int misfit(HanForms forms, HanForms wanted) {
    if (forms == wanted || forms == HanForms::none || wanted == HanForms::none) return 0;
    const auto both_from = [&](HanForms first) { return forms >= first && wanted >= first; };
    return both_from(HanForms::traditional) ? 1 : both_from(HanForms::simplified) ? 2 : 3;
}

}  // namespace

bool FontShelf::Entry::answers_to(const std::string& name) const {
    return !name.empty() && (alias == name || face->names.contains(name));
}

void FontShelf::add(const Faces& faces, const std::string& alias, int tier) {
    for (const auto& face : faces) entries_.push_back({face, alias, tier});
}

bool FontShelf::has(const std::string& name) const {
    return std::ranges::any_of(entries_, [&](const Entry& entry) { return entry.answers_to(name); });
}

bool FontShelf::holds(const Face& face) const {
    return std::ranges::any_of(entries_, [&](const Entry& entry) { return entry.face.get() == &face; });
}

FontShelf::Faces FontShelf::ranked(const std::string& name, bool bold, bool italic, HanForms forms) const {
    std::vector<const Entry*> order;
    order.reserve(entries_.size());
    for (const Entry& entry : entries_) order.push_back(&entry);
    const auto sort_by = [&](const auto& rank) {
        std::stable_sort(order.begin(), order.end(),
                         [&](const Entry* a, const Entry* b) { return rank(*a) < rank(*b); });
    };
    sort_by([&](const Entry& entry) {
        return std::tuple(!entry.answers_to(name), entry.tier, misfit(entry.face->forms, forms),
                          distance(*entry.face, {}));
    });
    // The first face of each family is now its plain one, and gives the family its place.
    std::map<std::string, std::pair<std::size_t, WantedStyle>> families;
    for (const Entry* entry : order) {
        const Face& plain = *entry->face;
        const WantedStyle style{plain.width, italic || plain.italic,
                                bold ? std::max(plain.weight, kBoldWeight) : plain.weight};
        families.try_emplace(plain.family, families.size(), style);
    }
    sort_by([&](const Entry& entry) {
        const auto& [place, style] = families.at(entry.face->family);
        return std::tuple(place, distance(*entry.face, style));
    });
    Faces faces;
    faces.reserve(order.size());
    for (const Entry* entry : order) faces.push_back(entry->face);
    return faces;
}

}  // namespace ssf
