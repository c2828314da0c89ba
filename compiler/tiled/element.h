#pragma once

// Tiled's XML and its JSON hold the same things, so both are read into one tree, which has the XML's names. It
// leaves out the wrappers `properties` and `animation`, and holds tiles that were listed one by one as CSV.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/tiled/fault.h"
#include "runtime/value/limits.h"

namespace ssf::tiled {

inline constexpr std::size_t kDeepestElement = 100;
inline constexpr std::size_t kMostParts = 2'000'000;  // Elements and attributes, in one file.
inline constexpr std::size_t kLongestName = 1000;     // Bytes, also of a path or a property's value.

struct Attribute {
    std::string name, value;
    Span span;  // Of the value, with its quotes.
};

// Whatever reads a value throws a Fault if that is not of its kind.
struct Element {
    std::string name;
    Span span;
    std::vector<Attribute> attributes = {};
    std::vector<Element> children = {};
    std::string content = {};

    const Attribute* find(std::string_view key) const;
    const Element* child(std::string_view key) const;
    Span span_of(std::string_view key) const;

    // In NFC.
    std::string text(std::string_view key, std::string_view absent = {}) const;
    bool flag(std::string_view key, bool absent) const;
    double number(std::string_view key, double absent) const;
    std::uint32_t whole(std::string_view key, std::uint32_t absent, std::uint32_t most = kMostMapPixels) const;
    // One that must be there, and above 0.
    std::uint32_t size(std::string_view key) const;
};

// Within kMostMapPixels of 0.
bool read_number(std::string_view text, double& number);

// Refuses a tree that would take far more memory or stack than its file.
void check_tree_size(Span span, std::size_t depth, std::size_t parts);

Element parse_xml(const Source& source);
Element parse_json(const Source& source);
// Either, by how it starts.
Element parse_file(const Source& source);

}  // namespace ssf::tiled
