#pragma once

// How a Ren'Py game looks and sounds: images, transforms, transitions, audio, screens and the theme.
// The rest of the importer reaches look/ only through this.

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/tools/import/renpy/context.h"

namespace ssf::import::renpy {

// What a line of dialogue says about pictures and sound.
struct Say {
    const Line* line = nullptr;
    const Character* who = nullptr;       // Null for narration.
    std::vector<std::string> attributes;  // `happy` or `-hat`.
    std::vector<std::string> temporary;   // Those after `@`.
    std::string transition;               // The source after `with`.
    std::string id;                       // Its translation id, which names an automatic voice.
};

// SSF to put around a line's text.
struct SayLook {
    std::string expression;          // Between the speaker and the text.
    std::string arguments;           // After the text, such as `voice="a012"`.
    std::vector<std::string> after;  // Statements to follow the line.
};

class Look {
public:
    explicit Look(Context& context);
    Look(const Look&) = delete;
    Look& operator=(const Look&) = delete;
    Look(Look&&) = delete;
    Look& operator=(Look&&) = delete;
    ~Look();

    // Reads all scripts and assets. `defined` and `character` work by now, but not `value`.
    void survey();
    // Converts a line outside any label, or in an `init` block, if it is one of these: `image`, `transform`, `screen`,
    // a `define` of `gui.x` or of a transition, and so on. It is also offered such lines that stand inside a label.
    bool declaration(const Line& line);
    // Converts the first of these statements, and perhaps some that follow. Gives how many, or 0 if the first is not
    // its own. It is offered `$` lines too. The comments of the first are written already.
    std::size_t statement(std::span<const Line> rest);
    // May write statements that must come before the line.
    SayLook say(const Say& say);
    void finish();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace ssf::import::renpy
