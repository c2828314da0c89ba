#pragma once

#include <ssf/abi.h>

#include <bit>
#include <cstdint>
#include <string>
#include <utility>

namespace ssf::checking {

using abi::is_scalar;
using abi::kNone;
using abi::Place;
using abi::Type;
using abi::TypeId;
using abi::Word;

// The type of something already reported as wrong. It fits everywhere, so one mistake gives one error.
inline constexpr TypeId kWrong = abi::type_id(Type::none);
inline constexpr TypeId kInt = abi::type_id(Type::integer);
inline constexpr TypeId kFloat = abi::type_id(Type::real);
inline constexpr TypeId kBool = abi::type_id(Type::boolean);
inline constexpr TypeId kString = abi::type_id(Type::string);
inline constexpr TypeId kText = abi::type_id(Type::text);
inline constexpr TypeId kImage = abi::type_id(Type::image);
inline constexpr TypeId kAudio = abi::type_id(Type::audio);

inline bool is_number(TypeId type) { return type == kInt || type == kFloat; }
inline bool is_resource(TypeId type) { return type == kImage || type == kAudio; }

// A checked expression: its type, and where its value is.
struct Typed {
    TypeId type = kWrong;
    Place place = Place::absent;
    std::int64_t bits = 0;  // A scalar constant, a constant text's message, or a slot.
    std::string chars{};    // A constant string, image or sound.
    bool divided = false;   // It is a quotient of ints that may have lost a fraction.
    Word carrier = kNone;   // See carriers.h. With none, it may be any member of its type.

    bool wrong() const { return type == kWrong; }
    bool constant() const { return place == Place::constant; }
    double real() const { return std::bit_cast<double>(bits); }
};

inline Typed int_constant(std::int64_t value) { return {kInt, Place::constant, value}; }
inline Typed float_constant(double value) { return {kFloat, Place::constant, std::bit_cast<std::int64_t>(value)}; }
inline Typed bool_constant(bool value) { return {kBool, Place::constant, value ? 1 : 0}; }
inline Typed string_constant(std::string chars, TypeId type = kString) {
    return {type, Place::constant, 0, std::move(chars)};
}

template <class Rows>
Word count_of(const Rows& rows) {
    return static_cast<Word>(rows.size());
}

}  // namespace ssf::checking
