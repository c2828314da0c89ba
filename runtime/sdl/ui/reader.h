#pragma once

#include <cstdint>
#include <deque>
#include <utility>
#include <vector>

#include "runtime/sdl/text/typesetter.h"
#include "runtime/sdl/ui/canvas.h"

namespace ssf::sdl {

// Shows a text a page at a time, and a character at a time.
class Reader {
public:
    // What comes before the place `from` has been read already.
    void show(Spans text, std::size_t from);
    const Spans& text() const { return text_; }

    // Works out the pages. Until it is called, nothing is revealed.
    void fit(Typesetter& type, const TextStyle& style, float width, float page_height);
    // If the page is higher than `rect`, its last lines show.
    void draw(Canvas& canvas, Typesetter& type, const Rect& rect, const TextStyle& style, Color color) const;

    void update(std::int64_t elapsed_ms, double characters_per_second);
    // The milliseconds until the next character.
    Delay idle_ms(double characters_per_second) const;
    void finish_page() { hurried_ = true; }
    void turn_page();

    bool revealing() const { return !hurried_ && (!fitted_ || shown_ < page_end_); }
    // Characters are appearing, and not held up by a `[wait]`.
    bool typing() const { return revealing() && !resting(); }
    std::size_t shown() const { return shown_; }
    bool on_last_page() const { return fitted_ && last_page_; }
    bool done() const { return !revealing() && on_last_page(); }
    // What is new on the page.
    std::string page_words() const;
    // The characters on the page.
    std::size_t page_length() const;

private:
    bool resting() const { return !rests_.empty() && rests_.front().first <= shown_; }
    double next_cost(double characters_per_second) const;

    Spans text_;
    std::deque<std::pair<std::size_t, double>> rests_;  // Places, and milliseconds.
    std::map<std::size_t, double> speeds_;              // By the place up to which each holds.
    std::vector<std::size_t> ends_;
    std::size_t anchor_ = 0;  // A place on the current page.
    std::size_t shown_ = 0, page_end_ = 0;
    TextPart page_;
    double spare_ms_ = 0;
    bool fitted_ = false, last_page_ = false, hurried_ = false;
};

}  // namespace ssf::sdl
