#pragma once

// The story's types: what each is made of, what a writer calls it, and what its values may carry.

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/check/carriers.h"
#include "compiler/check/symbols.h"

namespace ssf::checking {

class World;

// The types whose members are the story's own names.
enum class Named : std::uint8_t { character, scene, action };
inline constexpr std::array kAllNamed = {Named::character, Named::scene, Named::action};

inline bool is_collection(TypeId type) {
    return abi::is_composite(abi::kind_of(type)) && abi::kind_of(type) != Type::record;
}
inline bool is_composite(TypeId type) { return abi::is_composite(abi::kind_of(type)); }
inline bool is_map(TypeId type) { return abi::kind_of(type) == Type::map; }

class Types {
public:
    explicit Types(World& world) : world_(world) {}

    Names<TypeSymbol> declared;
    Carriers carriers;
    std::vector<RunSymbol*> characters, actions;  // By member. The first action is `none`.

    TypeId resolve(const ast::Type& written);
    TypeId resolve(const ast::Name& name);
    // These give kWrong, having said why, for a type that cannot be.
    TypeId collection(Type kind, std::span<const TypeId> parts, Span span);
    TypeId list_of(TypeId item, Span span) { return collection(Type::list, {&item, 1}, span); }
    TypeId record(std::string_view name, std::span<const abi::TypePart> fields, Span span);
    TypeId named(Named sort);
    // That of `[]`, until it meets one that is known.
    TypeId empty_list() { return list_of(kWrong, {}); }

    bool is(TypeId type, Named sort) const { return type != kWrong && type == named_[static_cast<std::size_t>(sort)]; }
    bool is_named(TypeId type) const {
        return std::ranges::any_of(kAllNamed, [&](Named sort) { return is(type, sort); });
    }
    bool has_named() const { return named_ != decltype(named_){}; }
    // A collection's item, a map's key and then its value, or a record's field. kWrong for any other type.
    TypeId part(TypeId type, Word index = 0) const;
    Word part_count(TypeId type) const;
    // Null unless it is a declared enum, table or record.
    TypeSymbol* symbol(TypeId type);
    bool holds_text(TypeId type) const { return type == kText || facts(type).text; }
    bool is_open(TypeId type) const { return facts(type).open; }

    // kNone unless the type's values can be scenes, actions or characters, or collections of those.
    Word carrier_for(TypeId type);
    void flow(const Typed& from, Word to);

    std::string name(TypeId type) const;
    // "an int", "text"
    std::string a(TypeId type) const;

private:
    struct Facts {
        std::size_t depth = 0;
        bool text = false, names = false;
        bool open = false;  // An `[]` in it has yet to get a type.
    };

    Facts facts(TypeId type) const;
    TypeId compose(Type kind, std::string_view name, std::span<const abi::TypePart> parts, Span span);

    World& world_;
    std::array<TypeId, kAllNamed.size()> named_{};
    std::unordered_map<TypeId, Facts> facts_;
};

}  // namespace ssf::checking
