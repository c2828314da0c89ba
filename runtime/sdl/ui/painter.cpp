#include "runtime/sdl/ui/painter.h"

#include <cmath>
#include <random>

namespace ssf::sdl {
namespace {

constexpr float kSmallestLabel = 0.72F;
constexpr std::string_view kBlur = "symbol:blur";
constexpr std::pair<std::string_view, Icon> kIcons[] = {{"symbol:down", Icon::down},
                                                        {"symbol:forward", Icon::forward},
                                                        {"symbol:lock", Icon::lock},
                                                        {"symbol:disc", Icon::disc}};

// These cut a strip off the side where a line starts, or ends.
Rect take_start(Rect& rect, float size, bool right_to_left) {
    return right_to_left ? rect.take_right(size) : rect.take_left(size);
}
Rect take_end(Rect& rect, float size, bool right_to_left) { return take_start(rect, size, !right_to_left); }

float share_of(const Element& element, double value) {
    return element.max > element.min
               ? static_cast<float>(std::clamp((value - element.min) / (element.max - element.min), 0.0, 1.0))
               : 0;
}

class Painter {
public:
    Painter(Kit& kit, const Pane& pane, const Trimmings& trimmings)
        : kit_(kit),
          canvas_(kit.canvas),
          looks_(kit.looks),
          colors_(kit.looks.theme().colors),
          pane_(pane),
          trimmings_(trimmings) {}

    void paint(std::size_t from, Pose pose) {
        outer_.push_back({{}, looks_.color(looks_.find(pane_, 0, Property::text_color), colors_.text), pose});
        pane_.visit([this](const Pane::Seen& seen) { enter(seen); }, [this](const Pane::Seen& seen) { leave(seen); },
                    from);
        canvas_.set_opacity(1);
        canvas_.set_clip({});
    }

private:
    // What an element passes on to those in it.
    struct Manner {
        Mood mood;
        Color ink;
        Pose pose;
    };

    const Manner& manner() const { return outer_.back(); }
    const Setting* find(Property property) const { return looks_.find(pane_, seen_.at, property, manner().mood); }
    float number(Property property, float otherwise = 0) const {
        return looks_.number(pane_, seen_.at, property, manner().mood, otherwise);
    }
    bool mirrored() const { return pane_.right_to_left(); }
    TextStyle style() const { return text_style(pane_.lettering(seen_.at), looks_.theme(), mirrored()); }

    void come_to(const Pane::Seen& seen) {
        const Point shift = manner().pose.shift;
        seen_ = {seen.at, seen.rect.moved(shift.x, shift.y), seen.clip.moved(shift.x, shift.y)};
        canvas_.set_clip(seen_.clip);
        canvas_.set_opacity(manner().pose.opacity);
    }

    void enter(const Pane::Seen& seen) {
        Manner own = manner();
        const std::size_t at = seen.at;
        const Element* control = pane_.control(at);
        if (control != nullptr)
            own.mood = {trimmings_.hover == at, trimmings_.focus == at, !control->enabled,
                        pane_.flag(at, Property::selected)};
        own.mood.selected = own.mood.selected || pane_.flag(at, Property::selected);
        const Pose pose = trimmings_.motion != nullptr ? trimmings_.motion->pose(pane_, at) : Pose{};
        own.pose = {{own.pose.shift.x + pose.shift.x, own.pose.shift.y + pose.shift.y},
                    own.pose.opacity * pose.opacity * looks_.number(pane_, at, Property::opacity, own.mood, 1)};
        own.ink = looks_.color(looks_.find(pane_, at, Property::text_color, own.mood), own.ink);
        outer_.push_back(own);
        come_to(seen);
        fill_box();
        draw_content(pane_.element(at));
    }

    void leave(const Pane::Seen& seen) {
        come_to(seen);
        outline_box();
        if (pane_.place(seen.at).most_scroll > 0 && !pane_.flag(seen.at, Property::roll)) draw_scroll_bar();
        outer_.pop_back();
    }

    std::string_view box_image() const {
        const bool is_own_picture =
            pane_.element(seen_.at).kind == ElementKind::picture || find(Property::sprite) != nullptr;
        return is_own_picture ? std::string_view() : looks_.image(pane_, seen_.at, manner().mood);
    }

    void fill_box() {
        // So that it is ready when the pointer comes.
        for (const When when : {When::hover, When::focus}) {
            const Mood lit{when == When::hover, when == When::focus};
            if (pane_.control(seen_.at) != nullptr) kit_.image(looks_.image(pane_, seen_.at, lit));
        }
        Rect rect = seen_.rect;
        if (!stretch(box_image(), rect)) {
            const Color from = looks_.color(find(Property::color)), to = looks_.color(find(Property::color_to), from);
            if (from == to) {
                canvas_.fill(rect, from, number(Property::radius));
            } else if (number(Property::gradient) == 0) {
                canvas_.fade_down(rect, from, to);
            } else {
                canvas_.fade_across(rect, mirrored() ? to : from, mirrored() ? from : to);
            }
        }
        canvas_.fill(take_start(rect, 3, mirrored()).inset(0, 10), looks_.color(find(Property::edge)), 1.5F);
    }

    // False if there is no such picture yet.
    bool stretch(std::string_view path, const Rect& rect) {
        const std::shared_ptr<Image> image = kit_.image(path);
        if (image && !image->placeholder)
            canvas_.nine_slice(image, rect, number(Property::slice), number(Property::slice) * kit_.art_scale);
        return image ? !image->placeholder : draw_fileless(path, rect);
    }

    void outline_box() {
        const Setting* border = find(Property::border);
        if (border == nullptr || (border->when == When::always && kit_.image(box_image()))) return;
        canvas_.outline(seen_.rect, looks_.color(border), number(Property::radius), number(Property::border_width, 1));
    }

    void draw_content(const Element& element) {
        const Rect room = inside(pane_, seen_);
        switch (element.kind) {
            case ElementKind::label:
            case ElementKind::button:
                return draw_words(element, room);
            case ElementKind::picture:
                return draw_picture(element, room);
            case ElementKind::bar:
                return draw_bar(element, room);
            case ElementKind::toggle:
                return draw_toggle(element, room);
            case ElementKind::slider:
                return draw_slider(element, room);
            case ElementKind::field:
                return draw_field(element, room);
            default:
                return;
        }
    }

    Spans spans_of(const Text& text) const {
        Spans spans = text.spans();
        for (TextSpan& span : spans) {
            if (looks_.theme().high_contrast) span.color = span.outline = "";
        }
        return spans;
    }

    void draw_words(const Element& element, const Rect& room) {
        if (trimmings_.reader != nullptr && element.style.flag(Property::typed))
            return trimmings_.reader->draw(canvas_, kit_.type, room, style(), manner().ink);
        if (element.text.empty() || seen_.rect.within(seen_.clip).h <= 0) return;
        const int most_lines = pane_.place(seen_.at).lines;
        if (most_lines == 1) return draw_line(spans_of(element.text), room, manner().ink);
        const TextLayout& layout = kit_.type.layout(spans_of(element.text), style(), room.w + kHair);
        const std::size_t lines = most_lines > 0 ? layout.page_end(0, room.h + style().size / 2) : layout.lines.size();
        canvas_.text(layout, room.centred(room.w, layout.lines[lines - 1].bottom), manner().ink, {0, lines});
    }

    // It is made smaller, and then cut, to fit.
    void draw_line(const Spans& words, const Rect& room, Color ink) {
        const TextStyle usual = style();
        const float share =
            std::clamp((room.w + kHair) / std::max(kit_.type.layout(words, usual).width, 1.0F), kSmallestLabel, 1.0F);
        // Rounded down to a whole pixel, which is how fonts are sized.
        const float size = share < 1 ? std::floor(usual.size * share * canvas_.scale()) / canvas_.scale() : usual.size;
        const TextLayout& layout = kit_.type.layout(words, usual.sized(size));
        const float spare = room.w - layout.width;
        const bool from_right =
            usual.align == Align::right || (usual.align == Align::natural && layout.lines[0].right_to_left);
        const float x = from_right ? spare : usual.align == Align::centre ? std::max(spare, 0.0F) / 2 : 0;
        if (spare < -kHair) canvas_.set_clip(seen_.clip.within({room.x, seen_.clip.y, room.w, seen_.clip.h}));
        canvas_.text(layout, room.centred(room.w, layout.lines[0].bottom).moved(x, 0), ink, {0, 1});
        canvas_.set_clip(seen_.clip);
    }

    // A colour or a symbol.
    bool draw_fileless(std::string_view path, const Rect& room) {
        const auto* icon = std::ranges::find(kIcons, path, &std::pair<std::string_view, Icon>::first);
        if (const std::optional<Color> color = parse_color(path)) {
            canvas_.fill(room, *color, number(Property::radius));
        } else if (icon != std::end(kIcons)) {
            canvas_.icon(icon->second, room.fitted({1, 1}), manner().ink, mirrored());
        } else if (path == kBlur) {
            canvas_.picture(kit_.stage.blurred(), room);
        } else if (path == "symbol:stars") {
            draw_stars(room);
        } else {
            return false;
        }
        return true;
    }

    void draw_stars(const Rect& room) {
        std::minstd_rand random(7);
        const auto share = [&] { return static_cast<float>(random() % 1000) / 1000; };
        for (int star = 0; star < 90; ++star) {
            const Point at{share(), share()};
            const float size = 2 + std::round(2 * share() * share());
            canvas_.icon(Icon::disc, {room.x + at.x * room.w, room.y + at.y * at.y * room.h, size, size},
                         manner().ink.faded(0.1F + 0.5F * share() * at.x));
        }
    }

    void draw_picture(const Element& element, const Rect& room) {
        enum Fit : std::uint8_t { contain, cover, fill, top };
        const std::string own = to_string(element.value);
        const std::string_view other = looks_.image(pane_, seen_.at, manner().mood);
        const bool small = element.style.flag(Property::small);
        kit_.image(looks_.image(pane_, seen_.at, {.hover = true}), small);
        std::shared_ptr<Image> image = kit_.image(own, small);
        const std::shared_ptr<Image> instead = kit_.image(other, small);
        if (instead) image = instead;
        if (!image) return void(draw_fileless(own, room));
        const auto fit = static_cast<Fit>(static_cast<int>(number(Property::fit)));
        if (fit == cover || fit == top) canvas_.set_clip(seen_.clip.within(room));
        Rect rect = fit == fill ? room : fit == contain ? room.fitted(image->size) : room.covered(image->size);
        if (fit == top) rect.y = room.y;
        canvas_.picture(image, rect);
        for (const std::shared_ptr<Image>& layer : kit_.more_layers(instead ? other : own, small))
            canvas_.picture(layer, {rect.x, rect.y, rect.w * layer->size.x / image->size.x,
                                    rect.h * layer->size.y / image->size.y});
    }

    void draw_bar(const Element& element, const Rect& room) {
        Rect rest = room;
        const Rect full = take_start(rest, room.w * share_of(element, element.number()), mirrored());
        const Setting* image = find(Property::fill_image);
        if (image == nullptr) return canvas_.fill(full, looks_.color(find(Property::fill)), number(Property::radius));
        canvas_.set_clip(seen_.clip.within(full));
        stretch(image->chars, room);
    }

    void draw_toggle(const Element& element, Rect room) {
        const bool on = element.value == Value(true);
        const Rect track = take_end(room, 44, mirrored()).centred(44, 24);
        take_end(room, 8, mirrored());
        draw_line(spans_of(element.text), room, manner().ink);
        canvas_.fill(track, on ? looks_.color(find(Property::fill)) : colors_.muted.faded(0.3F), 12);
        canvas_.icon(Icon::disc, {track.x + (on != mirrored() ? 23.0F : 3.0F), track.y + 3, 18, 18},
                     on ? colors_.on_accent : colors_.text);
    }

    void draw_slider(const Element& element, Rect room) {
        Rect track = slider_track(pane_, seen_);
        take_end(room, track.w + 26, mirrored());
        draw_line(spans_of(element.text), room, manner().ink);
        const Color fill = looks_.color(find(Property::fill));
        canvas_.fill(track, colors_.muted.faded(0.3F), 2);
        const double value = trimmings_.held == seen_.at ? trimmings_.held_value : element.number();
        const Rect full = take_start(track, track.w * share_of(element, value), mirrored());
        canvas_.fill(full, fill, 2);
        canvas_.icon(Icon::disc, {(mirrored() ? full.x : full.right()) - 9, full.y - 7, 18, 18},
                     manner().mood.lit() ? colors_.text : fill);
    }

    void draw_field(const Element& element, const Rect& room) {
        const TextField* field = element.style.flag(Property::typed) ? trimmings_.typed
                                 : trimmings_.held == seen_.at       ? trimmings_.edited
                                                                     : nullptr;
        const std::string* value = std::get_if<std::string>(&element.value);
        if (field != nullptr ? field->is_blank() : value == nullptr || value->empty()) {
            draw_line(spans_of(element.text), room.inset(field != nullptr ? 8 : 0, 0), colors_.muted.faded(0.8F));
        } else if (field == nullptr) {
            draw_line(plain_spans(*value), room, manner().ink);
        }
        if (field == nullptr) return;
        canvas_.set_clip(seen_.clip.within(room));
        field->draw(canvas_, field->setting(kit_.type, room, style(), mirrored()), manner().ink, colors_.accent);
    }

    void draw_scroll_bar() {
        const Rect bar = scroll_bar(pane_, seen_);
        const float thumb = scroll_thumb(pane_, seen_.at),
                    along = pane_.scrolled(seen_.at) / pane_.place(seen_.at).most_scroll;
        canvas_.fill(bar, colors_.muted.faded(0.2F), 2);
        canvas_.fill({bar.x, bar.y + (bar.h - thumb) * along, bar.w, thumb}, colors_.muted, 2);
    }

    static constexpr float kHair = 0.5F;

    Kit& kit_;
    Canvas& canvas_;
    const Looks& looks_;
    const Theme::Colors& colors_;
    const Pane& pane_;
    const Trimmings& trimmings_;
    std::vector<Manner> outer_;
    Pane::Seen seen_;
};

}  // namespace

void paint(Kit& kit, const Pane& pane, const Trimmings& trimmings) { Painter(kit, pane, trimmings).paint(0, {}); }

void paint(Kit& kit, const Ghost& ghost) { Painter(kit, *ghost.pane, {}).paint(ghost.at, ghost.pose()); }

bool hides_all(const Looks& looks, const Pane& pane, const Motion& motion) {
    if (pane.size() < 2) return false;
    const Rect whole = pane.place(0).rect, covered = pane.place(1).rect.within(whole);
    const Pose pose = motion.pose(pane, 1);
    const bool is_opaque =
        looks.image(pane, 1, {}) == kBlur ||
        (looks.image(pane, 1, {}).empty() && looks.color(looks.find(pane, 1, Property::color)).a == 255 &&
         looks.find(pane, 1, Property::color_to) == nullptr);
    return is_opaque && covered.w >= whole.w && covered.h >= whole.h && pose.shift == Point{} &&
           pose.opacity * looks.number(pane, 1, Property::opacity, {}, 1) >= 1;
}

Rect inside(const Pane& pane, const Pane::Seen& seen) {
    return seen.rect.inset(pane.place(seen.at).padding.x, pane.place(seen.at).padding.y);
}

Rect slider_track(const Pane& pane, const Pane::Seen& seen) {
    Rect room = inside(pane, seen);
    const Rect grip = take_end(room, room.w * 0.48F, pane.right_to_left());
    return grip.centred(grip.w - 18, 4);
}

Rect scroll_bar(const Pane& pane, const Pane::Seen& seen) {
    // Beside the list, unless the window ends there.
    const float x = pane.right_to_left() ? seen.rect.x - 10 : seen.rect.right() + 6;
    return {std::clamp(x, 2.0F, std::max(pane.place(0).rect.w - 6, 2.0F)), seen.rect.y, 4, seen.rect.h};
}

float scroll_thumb(const Pane& pane, std::size_t at) {
    const float height = pane.place(at).rect.h;
    return std::min(std::max(height * height / (height + pane.place(at).most_scroll), 32.0F), height / 1.1F);
}

}  // namespace ssf::sdl
