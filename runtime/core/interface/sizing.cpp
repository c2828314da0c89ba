#include "runtime/core/interface/sizing.h"

namespace ssf::core {
namespace {

constexpr std::array kOfText = {Property::size,       Property::bold,        Property::font,
                                Property::text_align, Property::line_height, Property::paragraph_gap};

Length* length_for(Sizing& sizing, Property property) {
    switch (property) {
        case Property::width:
            return &sizing.size[across];
        case Property::height:
            return &sizing.size[down];
        case Property::min_width:
            return &sizing.least[across];
        case Property::min_height:
            return &sizing.least[down];
        case Property::max_width:
            return &sizing.most[across];
        case Property::max_height:
            return &sizing.most[down];
        case Property::x:
            return &sizing.offset[across];
        case Property::y:
            return &sizing.offset[down];
        default:
            return nullptr;
    }
}

}  // namespace

bool Sizing::add(const Style& style) {
    bool of_text = false;
    for (const Setting& one : style.all()) {
        const float number = std::max(static_cast<float>(one.number), 0.0F);
        const auto count = static_cast<int>(number);
        switch (one.property) {
            case Property::aspect:
                aspect = number;
                break;
            case Property::grow:
                grow = number;
                break;
            case Property::gap:
                gap = number;
                break;
            case Property::padding:
                padding = {number, number};
                break;
            case Property::padding_x:
                padding[across] = number;
                break;
            case Property::padding_y:
                padding[down] = number;
                break;
            case Property::align:
                align = static_cast<Alignment>(count);
                break;
            case Property::align_self:
                align_self = static_cast<Alignment>(count);
                break;
            case Property::justify:
                justify = static_cast<Justification>(count);
                break;
            case Property::wrap:
                wrap = count != 0;
                break;
            case Property::columns:
                columns = std::max(count, 1);
                break;
            case Property::rows:
                rows = count;
                break;
            case Property::lines:
                lines = count;
                break;
            case Property::anchor:
                anchor = static_cast<std::uint8_t>(count);
                break;
            case Property::pivot:
                pivot = static_cast<std::uint8_t>(count);
                break;
            case Property::typed:
                typed = count != 0;
                break;
            case Property::sprite:
                sprite = &one.chars;
                break;
            default:
                if (Length* length = length_for(*this, one.property))
                    *length = {one.percent ? Length::Unit::percent : Length::Unit::units,
                               static_cast<float>(one.number)};
                of_text = of_text || std::ranges::find(kOfText, one.property) != kOfText.end();
        }
    }
    return of_text;
}

void add_lettering(const Style& style, Lettering& lettering) {
    // A font of any size would take any amount of memory.
    constexpr float kLargest = 400;
    for (const Setting& one : style.all()) {
        const auto number = static_cast<float>(one.number);
        if (one.property == Property::size) lettering.size = std::clamp(number, 1.0F, kLargest);
        if (one.property == Property::bold) lettering.bold = number != 0;
        if (one.property == Property::font) lettering.font = one.chars;
        if (one.property == Property::text_align)
            lettering.align = static_cast<Lettering::Align>(static_cast<int>(number));
        if (one.property == Property::line_height) lettering.line_height = std::clamp(number, 0.5F, 10.0F);
        if (one.property == Property::paragraph_gap) lettering.paragraph_gap = std::clamp(number, 0.0F, 10.0F);
    }
}

float share_out(std::span<Share> shares, float room) {
    float total = 0, growth = 0, largest = 0;
    for (const Share& one : shares) {
        total += one.size;
        growth += one.grow;
        largest = std::max(largest, one.size);
    }
    if (total <= room) {
        if (growth <= 0) return room - total;
        for (Share& one : shares) one.size += (room - total) * one.grow / growth;
        return 0;
    }
    const auto capped = [](const Share& one, float cap) { return std::max(std::min(one.size, cap), one.least); };
    float low = 0, high = largest;
    for (int step = 0; step < 24; ++step) {
        const float cap = (low + high) / 2;
        float sum = 0;
        for (const Share& one : shares) sum += capped(one, cap);
        (sum > room ? high : low) = cap;
    }
    for (Share& one : shares) room -= one.size = capped(one, low);
    return room;
}

}  // namespace ssf::core
