#include "runtime/core/machine/funcs.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "runtime/core/machine/collections.h"
#include "runtime/core/machine/data.h"
#include "runtime/core/machine/words.h"
#include "runtime/value/limits.h"
#include "runtime/value/numbers.h"
#include "runtime/value/unicode.h"

namespace ssf::core {
namespace funcs {
namespace {

using op::Func;

bool holds_items(const Argument& one) { return abi::is_composite(abi::kind_of(one.type)); }

Datum number(std::int64_t value) { return {{.i = value}}; }

Datum string(std::string_view chars) {
    require_string_fits(chars.size());
    return {{}, Box(chars)};
}

Datum list(std::vector<Datum> all) { return {{}, items::of(std::move(all))}; }

Datum real(Context& context, double value) {
    if (!std::isfinite(value)) context.fail(abi::Fault::overflow);
    return {{.f = value}};
}

Datum whole(Context& context, double value) {
    const std::optional<std::int64_t> cut = truncate(value);
    if (!cut) context.fail(abi::Fault::overflow);
    return number(*cut);
}

// In characters, or in items; -1 if it is not there.
std::int64_t index_of(const abi::Story& story, const Argument& whole, const Argument& part) {
    if (holds_items(whole)) {
        const items::Found found = find_entry(story, whole.type, whole.value.box, part.value);
        return found.entry != nullptr ? static_cast<std::int64_t>(found.index / width_of(whole.type)) : -1;
    }
    const std::string words = to_nfc(whole.chars());
    const std::size_t at = find_bytes(words, to_nfc(part.chars()));
    return at != std::string::npos ? static_cast<std::int64_t>(count_characters({words.data(), at})) : -1;
}

Datum sum(Context& context, const Argument& numbers) {
    const bool is_real = abi::kind_of(item_type(context.program.story, numbers.type)) == abi::Type::real;
    Datum total;
    items::each(numbers.value.box, [&](const Datum& one) {
        if (is_real ? !abi::checked::finite(total.scalar.f, total.scalar.f + one.scalar.f)
                    : !abi::checked::add(total.scalar.i, total.scalar.i, one.scalar.i))
            context.fail(abi::Fault::overflow);
    });
    return total;
}

// Both ends are included. What lies outside is left out.
Datum slice(const Argument& of, std::int64_t first, std::int64_t last) {
    first = std::max<std::int64_t>(first, 0);
    if (holds_items(of)) {
        Box part;
        last = std::min(last, static_cast<std::int64_t>(of.value.box.count()) - 1);
        for (; first <= last; ++first) items::append(part, items::at(of.value.box, static_cast<std::size_t>(first)));
        return {{}, std::move(part)};
    }
    std::string_view from = of.chars();
    std::int64_t at = 0;
    for (; at < first && !from.empty(); ++at) take_character(from);
    std::string_view rest = from;
    for (; at <= last && !rest.empty(); ++at) take_character(rest);
    return string(from.substr(0, from.size() - rest.size()));
}

Datum column(const Argument& of, std::size_t which) {
    Box part;
    std::size_t at = 0;
    items::each(of.value.box, [&](const Datum& item) {
        if (at++ % width_of(of.type) == which) items::append(part, item);
    });
    return {{}, std::move(part)};
}

Datum range(std::int64_t first, std::int64_t last) {
    Box all;
    for (std::int64_t next = first; next <= last; ++next) {
        items::append(all, number(next));
        require_within_limits({}, all);
        if (next == last) break;
    }
    return {{}, std::move(all)};
}

// With no separator, each character is a part.
template <class Visit>
void each_part(std::string_view words, std::string_view separator, const Visit& visit) {
    for (bool more = !words.empty(); more;) {
        std::string_view rest = words;
        if (separator.empty()) take_character(rest);
        const std::size_t end = separator.empty() ? words.size() - rest.size() : find_bytes(words, separator);
        visit(words.substr(0, end));
        more = end < words.size();
        if (more) words.remove_prefix(end + separator.size());
    }
}

Datum replace(std::string_view words, std::string_view old, std::string_view with) {
    if (old.empty()) return string(words);
    std::string out;
    std::string_view between;
    each_part(to_nfc(words), to_nfc(old), [&](std::string_view part) {
        require_string_fits(out.append(std::exchange(between, with)).append(part).size());
    });
    return string(out);
}

Datum split(std::string_view words, std::string_view separator) {
    Box parts;
    each_part(to_nfc(words), to_nfc(separator), [&](std::string_view part) { items::append(parts, string(part)); });
    return {{}, std::move(parts)};
}

Datum join(const Program& program, const Argument& all, const Argument& separator) {
    const abi::TypeId type = item_type(program.story, all.type);
    Box text;
    std::string out;
    bool first = true;
    items::each(all.value.box, [&](const Datum& item) {
        if (abi::kind_of(separator.type) == abi::Type::text) {
            if (!std::exchange(first, false)) add_hole(text, separator.value.box);
            return add_hole(text, abi::kind_of(type) == abi::Type::text ? item.box : Box(print(program, type, item)));
        }
        if (!std::exchange(first, false)) out += separator.chars();
        print(program, type, item, out);
        require_string_fits(out.size());
    });
    return text.empty() ? string(out) : Datum{{}, std::move(text)};
}

// The pattern comes as a text, whose message is its place in the story's text.
std::optional<std::vector<match::Capture>> captures(Context& context, std::string_view words, const Box& pattern) {
    const match::Pattern* compiled = pattern.message() != kNone ? context.program.pattern(pattern.message()) : nullptr;
    if (compiled == nullptr || count_characters(words) > kLongestTypedLine) return {};
    constexpr std::int64_t kMatchSteps = 20'000;
    context.spend(kMatchSteps);
    match::Line line(words);
    return compiled->match(line);
}

Datum as_map(const std::optional<std::vector<match::Capture>>& found) {
    std::vector<match::Capture> groups = found.value_or(std::vector<match::Capture>());
    std::ranges::sort(groups, {}, &match::Capture::name);
    Box map;
    for (const match::Capture& group : groups) {
        Datum entry[] = {string(group.name), string(group.text)};
        items::insert(map, map.count(), entry);
    }
    return {{}, std::move(map)};
}

Datum power(Context& context, const Argument& base, const Argument& exponent) {
    if (abi::kind_of(base.type) == abi::Type::real) {
        const double result = std::pow(base.real(), exponent.real());
        if (std::isnan(result)) throw StoryError{"a number below zero has no such power"};
        return real(context, result);
    }
    if (exponent.integer() < 0) throw StoryError{"an int has no power below zero; make one of them a float"};
    std::int64_t result = 1, square = base.integer();
    for (std::int64_t left = exponent.integer(); left > 0; left /= 2) {
        if ((left % 2 == 1 && !abi::checked::multiply(result, result, square)) ||
            (left > 1 && !abi::checked::multiply(square, square, square)))
            context.fail(abi::Fault::overflow);
    }
    return number(result);
}

// It rounds the digits that `${}` would print, so 2.675 gives 2.68 as a reader expects.
Datum fixed(double value, std::int64_t decimals) {
    constexpr std::int64_t kMostDecimals = 20;
    if (decimals < 0 || decimals > kMostDecimals) throw StoryError{"`fixed` gives from 0 to 20 decimals"};
    std::string digits = "0";
    append_float(digits, std::abs(value));
    const std::size_t point = std::min(digits.find('.'), digits.size()),
                      kept = point + static_cast<std::size_t>(decimals);
    digits.erase(point, 1).resize(kept + 1, '0');
    bool carry = digits.back() >= '5';
    digits.pop_back();
    for (auto digit = digits.rbegin(); carry; ++digit) {
        carry = *digit == '9';
        *digit = carry ? '0' : static_cast<char>(*digit + 1);
    }
    const bool negative = value < 0 && digits.find_first_not_of('0') != std::string::npos;
    if (decimals > 0) digits.insert(point, 1, '.');
    return string((negative ? "-" : "") + digits.substr(digits[0] == '0' ? 1 : 0));
}

// Whether its time grows with the first argument.
bool reads_all(Func func, const Argument& first) {
    if (func == Func::count || func == Func::insert || func == Func::remove_at) return false;
    const abi::Type kind = abi::kind_of(first.type);
    return (func != Func::contains && func != Func::index_of) || (kind != abi::Type::set && kind != abi::Type::map);
}

Datum apply(Context& context, Func func, const Argument& first, const Argument& second, const Argument& third) {
    const abi::Story& story = context.program.story;
    const Box& all = first.value.box;
    switch (func) {
        case Func::count:
            return number(static_cast<std::int64_t>(all.count() / width_of(first.type)));
        case Func::contains:
            return number(index_of(story, first, second) >= 0 ? 1 : 0);
        case Func::index_of:
            return number(index_of(story, first, second));
        case Func::sort: {
            std::vector<Datum> sorted = items::flat(all);
            const abi::TypeId type = item_type(story, first.type);
            std::ranges::stable_sort(sorted,
                                     [&](const Datum& a, const Datum& b) { return compare(story, type, a, b) < 0; });
            context.spend(all.bytes());
            return list(std::move(sorted));
        }
        case Func::reverse: {
            std::vector<Datum> reversed = items::flat(all);
            std::ranges::reverse(reversed);
            return list(std::move(reversed));
        }
        case Func::sum:
            return sum(context, first);
        case Func::insert: {
            Datum longer = first.value, added = third.value;
            items::insert(longer.box, require_index(second.integer(), all.count() + 1, all.count()), {&added, 1});
            return longer;
        }
        case Func::remove_at: {
            Datum shorter = first.value;
            items::erase(shorter.box, require_index(second.integer(), all.count(), all.count()), 1);
            return shorter;
        }
        case Func::slice:
            return slice(first, second.integer(), third.integer());
        case Func::keys:
        case Func::values:
            return column(first, func == Func::keys ? 0 : 1);
        case Func::range:
            return range(first.integer(), second.integer());
        case Func::upper:
            return string(to_upper(first.chars()));
        case Func::capitalize:
            return string(capitalized(first.chars()));
        case Func::trim:
            return string(trim(first.chars()));
        case Func::replace:
            return replace(first.chars(), second.chars(), third.chars());
        case Func::split:
            return split(first.chars(), second.chars());
        case Func::join:
            return join(context.program, first, second);
        case Func::matches:
            return number(captures(context, first.chars(), second.value.box) ? 1 : 0);
        case Func::captures:
            return as_map(captures(context, first.chars(), second.value.box));
        case Func::round:
            return whole(context, std::round(first.real()));
        case Func::floor:
            return whole(context, std::floor(first.real()));
        case Func::ceil:
            return whole(context, std::ceil(first.real()));
        case Func::power:
            return power(context, first, second);
        case Func::root:
            if (first.real() < 0) throw StoryError{"a number below zero has no square root"};
            return real(context, std::sqrt(first.real()));
        case Func::fixed:
            return fixed(real(context, first.real()).scalar.f, second.integer());
        case Func::stray:
            break;
    }
    throw StoryError{"this is `" + print(context.program, first.type, first.value) +
                     "`, which nothing in the story puts here"};
}

}  // namespace
}  // namespace funcs

Datum apply_func(Context& context, op::Func func, const Argument& first, const Argument& second,
                 const Argument& third) {
    const bool whole = funcs::reads_all(func, first);
    const Box& source = first.value.box;
    context.spend(kOpSteps + (whole ? source.chars().size() + 2 * source.count() : 0));
    Datum result = funcs::apply(context, func, first, second, third);
    if (result.box.empty()) return result;
    require_within_limits({}, result.box);
    context.spend(whole ? result.box.chars().size() + kItemSteps * result.box.count() : kCommandSteps);
    return result;
}

std::size_t require_index(std::int64_t index, std::size_t end, std::size_t count) {
    if (index >= 0 && static_cast<std::uint64_t>(index) < end) return static_cast<std::size_t>(index);
    throw StoryError{"there is no index " + std::to_string(index) + " in " +
                     (count == 0 ? "an empty list" : "this list, which goes from 0 to " + std::to_string(count - 1))};
}

}  // namespace ssf::core
