#pragma once

// A story's values as the machine holds them.

#include <ssf/abi.h>

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ssf::core {

struct Datum;

// Holds any value that is not a scalar. Copies share it until one of them is written, so to copy a State costs the
// same however much its values hold. An empty box is every type's empty value.
class Box {
public:
    struct Contents {
        std::string chars;         // A string, a path, or the marked words of a text with no message.
        std::vector<Datum> items;  // A message's holes, a text's pieces, or a node of items.h.
        abi::Str message = abi::kNone;
        abi::Word depth = 0;           // Of the nesting.
        abi::Word height = 0;          // Of such a node; 0 for all else.
        std::size_t count = 0;         // Of the items in and below it.
        std::size_t nested_bytes = 0;  // What the message and the items would take if nothing were shared.
    };

    Box() = default;
    explicit Box(std::string_view chars) { assign(chars); }

    std::string_view chars() const { return contents_ ? std::string_view(contents_->chars) : std::string_view(""); }
    std::span<const Datum> items() const;
    abi::Str message() const { return contents_ ? contents_->message : abi::kNone; }
    abi::Word depth() const { return contents_ ? contents_->depth : 0; }
    abi::Word height() const { return contents_ ? contents_->height : 0; }
    std::size_t count() const { return contents_ ? contents_->count : 0; }
    // What limits go by.
    std::size_t bytes() const { return contents_ ? contents_->chars.size() + contents_->nested_bytes : 0; }
    // What a copy is charged. A collection stays shared for the most part, however it is changed.
    std::size_t price() const { return height() > 0 ? 0 : bytes(); }
    bool empty() const { return bytes() == 0; }

    // Contents that nothing else shares. Good until this box is copied.
    Contents& edit() { return contents_.use_count() == 1 ? *contents_ : unshare(); }
    // Reuses its memory if it can.
    void assign(std::string_view chars);

    bool operator==(const Box& other) const;

private:
    Contents& unshare();

    std::shared_ptr<Contents> contents_;
};

// A value whose type is known from elsewhere. Two are equal if they are held alike.
struct Datum {
    abi::Slot scalar{};
    Box box{};

    bool operator==(const Datum& other) const { return scalar.i == other.scalar.i && box == other.box; }
};

inline std::span<const Datum> Box::items() const {
    return contents_ ? std::span<const Datum>(contents_->items) : std::span<const Datum>();
}

}  // namespace ssf::core
