#pragma once

#include <ssf/speech.h>

#include <unordered_map>

#include "runtime/sdl/ui/focus.h"
#include "runtime/sdl/words.h"

namespace ssf::sdl {

// Self-voicing: says what has appeared or changed in the screens on top, and what the focus comes to.
class Narrator {
public:
    // What the trees do not hold.
    struct Live {
        std::string line;          // Of a `typed` label.
        std::uint64_t serial = 0;  // The same words are said again when this changes.
        std::string typed;
    };

    // With no `speech`, the system's is looked for when it is first turned on.
    Narrator(Layers& layers, Focus& focus, const MenuWords& words, std::shared_ptr<Speech> speech)
        : layers_(layers), focus_(focus), words_(words), speech_(std::move(speech)) {}

    // False if there is nothing to speak through.
    bool turn(bool on);
    bool is_on() const { return on_; }
    void follow(Live live, bool rebuilt);
    // Moves the focus through all that can be said, in the order written. At either end it says the same again.
    void step(int direction);
    void hush();
    bool busy() const;

private:
    std::string words_of(Target target) const;
    std::string value_of(const Element& element) const;
    std::vector<std::pair<Target, std::string>> readable(Layer& layer) const;
    void say_news();
    void say(const std::string& words);

    Layers& layers_;
    Focus& focus_;
    const MenuWords& words_;
    std::shared_ptr<Speech> speech_;
    bool on_ = false;
    Live live_;
    std::unordered_map<std::uint64_t, std::string> said_;
    std::optional<std::uint64_t> focused_;
    std::uint64_t give_up_at_ = 0;
};

}  // namespace ssf::sdl
