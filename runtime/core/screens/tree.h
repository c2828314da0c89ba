#pragma once

// Gathers the elements that a screen's ops make.

#include <ssf/screens.h>

#include <span>
#include <unordered_map>

#include "runtime/core/machine/state.h"
#include "runtime/value/hash.h"

namespace ssf::core {

// What a press needs to know of a control.
struct Control {
    bool is_standard = false;  // It belongs to the player's own screens, and not to the story.
    Word presses = kNone;      // An action.
    Word option = 0;
    std::vector<Datum> arguments{};
};

// A tree, with the controls that its elements index.
struct PageView {
    const ScreenTree& tree;
    std::span<const Control> controls;
};

struct Page {
    ScreenTree tree;
    std::vector<Control> controls{};

    PageView view() const { return {tree, controls}; }
};

// Its methods throw StoryError past a limit, or out of order.
class TreeBuilder {
public:
    TreeBuilder(Page& page, Word root);

    Element& open(ElementKind kind, Word key);
    Element& current() { return elements_[open_.back()]; }
    void add(Control control);
    void close();
    void lend();

    void enter(std::uint64_t key, bool is_part);
    void exit();
    void put_content();
    std::int64_t instance() const;

    void finish();

private:
    struct Scope {
        std::uint64_t id = 0;
        std::size_t part = 0;  // The innermost scope that is one.
        std::vector<Element> content{};
    };

    void require_room(std::size_t more) const;

    std::vector<Element>& elements_;
    std::vector<Control>& controls_;
    Word root_;
    std::vector<std::size_t> open_;
    std::vector<Scope> scopes_;
    std::vector<Element> lent_;
    std::size_t made_ = 0;
    std::unordered_map<std::uint64_t, Word> twins_;
};

}  // namespace ssf::core
