#pragma once

// A game's screens for whatever shows them, together with the player's own.

#include <ssf/game.h>

#include "runtime/core/screens/viewing.h"

namespace ssf::core {

class ScreenHost {
public:
    // A screen that is up. The game keeps the view state of the story's; this keeps the rest.
    struct Sheet {
        std::optional<Root> root{};  // Nothing for one that the player puts up by its name.
        std::string name{};
        std::vector<Datum> arguments{};
        ViewValues own{}, standard{};
        bool standard_only = false;  // Nothing of the story's takes the place of the player's.
    };

    explicit ScreenHost(Game& game);
    // `standard` is stdlib/screens/, compiled.
    ScreenHost(Game& game, const abi::Story& standard, PlayerView& player);
    ~ScreenHost();

    // From the bottom up.
    std::vector<Root> roots() const;
    std::string_view name_of(const Root& root) const;
    // Goes up each time a screen that was run returns, so that its next run can be told from it.
    std::uint64_t dismissals() const;
    bool story_has(std::string_view screen) const;

    Page make(Sheet& sheet);
    // The element must be one of that page's own. False if the control does not take it.
    bool press(Sheet& sheet, PageView page, const Element& element, const std::string& value);

private:
    struct Standard;

    template <class Work>
    void view(Sheet& sheet, bool presses, const Work& work);

    Game& game_;
    std::unique_ptr<Standard> standard_;
    PlayerView* player_ = nullptr;
};

}  // namespace ssf::core
