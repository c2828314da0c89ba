#pragma once

#include <string>

#include "compiler/base/diagnostics.h"

namespace ssf::tiled {

// Thrown at a map's first error. A program writes the file, so one error seldom hides another.
struct Fault {
    Kind kind;
    Span span;
    std::string message;
    std::string hint = {};
};

inline Fault damaged(Span span, std::string message) {
    return {Kind{"bad-map"}, span, std::move(message), "save it again from Tiled, or go back to an earlier copy"};
}

inline Fault unsupported(Span span, const std::string& things, std::string hint) {
    return {Kind{"unsupported-map"}, span, things + " are not supported", std::move(hint)};
}

inline Fault too_large(Span span, std::string message) {
    return {Kind{"map-too-large"}, span, std::move(message), "split the map up"};
}

}  // namespace ssf::tiled
