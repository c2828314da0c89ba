// The statements of screen language.

#include <fmt/core.h>

#include <algorithm>

#include "compiler/tools/import/renpy/look/screens.h"
#include "compiler/tools/import/spelling.h"

namespace ssf::import::renpy::looks {
namespace {

using Kind = Expr::Kind;

constexpr std::string_view kKeys =
    "K_RETURN=enter K_ESCAPE=escape K_LEFT=left K_RIGHT=right K_UP=up K_DOWN=down K_PAGEUP=page_up "
    "K_PAGEDOWN=page_down "
    "K_DELETE=delete dismiss=enter game_menu=escape";
// These make no difference in SSF.
constexpr std::string_view kIdle =
    "id tag zorder modal predict layer focus_mask style_prefix style_group draggable mousewheel scrollbars pagekeys "
    "arrowkeys substitute alt keyboard_focus default_focus cache";

class ElementWriter {
public:
    explicit ElementWriter(Sheet& sheet) : sheet_(sheet), context_(sheet.studio.context), out_(*context_.out) {}

    // A screen's or a condition's block. Properties of the whole may stand in it too.
    void block(const Line& owner, Within within) {
        Element whole{&owner};
        read_block(owner, whole);
        if (const auto modal = whole.take("modal")) sheet_.screen.modal = is_true(&*modal);
        const std::string before = take_prefix(whole);
        children(whole.children, within);
        sheet_.prefix = before;
        leftovers(whole);
    }

private:
    std::string take_prefix(Element& element) {
        std::string before = sheet_.prefix;
        if (const auto prefix = element.take("style_prefix")) sheet_.prefix = prefix->text;
        return before;
    }

    void leftovers(const Element& element) {
        for (const auto& property : element.properties) {
            if (!is_among(property.first, kIdle) && (property.second.kind != Kind::none || property.first == "?"))
                sheet_.lose(*element.line, fmt::format("the property `{}` on a screen", property.first));
        }
    }

    // What could be pressed steers the story.
    static bool steers(const Line& line) {
        return line.text.find("action") != std::string::npos || Cursor(line).word() == "input" ||
               std::ranges::any_of(line.block, steers);
    }

    void stub(const Line& line, std::string_view what) {
        sheet_.stub(line, steers(line) ? Loss::Weight::story : Loss::Weight::looks, what);
    }

    void children(std::span<const Line* const> lines, Within within) {
        const std::size_t locals = pushed_.size();
        while (!lines.empty()) {
            const Line& line = *lines[0];
            out_.source = &line;
            out_.comments(line);
            sheet_.studio.budget = kMostSteps;
            Cursor cursor(line);
            const std::string_view word = cursor.word();
            std::size_t taken = 1;
            if (word == "if" || word == "showif") {
                while (taken < lines.size() && is_among(Cursor(*lines[taken]).word(), "elif else")) ++taken;
                conditions(lines.first(taken), within);
            } else if (context_.refused(line) || !statement(line, word, cursor, within)) {
                stub(line, word.empty() || word == "python" ? "Python on a screen"
                                                            : fmt::format("this `{}` on a screen", word));
            }
            lines = lines.subspan(taken);
        }
        while (pushed_.size() > locals) pop();
    }

    std::string push(const std::string& name, const Type& type) {
        pushed_.emplace_back(name, sheet_.locals.try_emplace(name, Expr{Kind::name, name, {}}).second);
        return context_.push_local(name, type);
    }

    void pop() {
        if (pushed_.back().second) sheet_.locals.erase(pushed_.back().first);
        pushed_.pop_back();
        context_.pop_local();
    }

    void conditions(std::span<const Line* const> arms, Within within) {
        Words heads;
        for (const Line* arm : arms) {
            Cursor cursor(*arm);
            const bool is_last = cursor.word() == "else";
            const std::optional<Expr> test = parse_python(cursor.rest());
            const auto value = test && !context_.refused(*arm) ? context_.condition(*test) : std::nullopt;
            if (!is_last && (!value || value->random)) break;
            heads.push_back(value && !is_last ? (heads.empty() ? "if " : "else if ") + value->code : "else");
        }
        for (std::size_t at = 0; at < heads.size(); ++at) {
            out_.source = arms[at];
            at == 0 ? out_.open(heads[at]) : out_.reopen(heads[at]);
            block(*arms[at], within);
        }
        if (!heads.empty()) out_.close();
        for (const Line* arm : arms.subspan(heads.size())) stub(*arm, "this condition on a screen");
    }

    bool statement(const Line& line, std::string_view word, Cursor& cursor, Within within) {
        if (word == "pass") return true;
        if (word == "default" || (word.empty() && cursor.symbol("$"))) return local(cursor, word == "default");
        if (word == "for") return loop(line, cursor, within);
        if (word == "use") return part(line, cursor);
        Element element = read_element(line);
        if (element.kind.empty() || element.kind == "style") return false;
        const std::string before = take_prefix(element);
        add_styles(sheet_, element);
        const bool written = write(element, within);
        sheet_.prefix = before;
        if (written) leftovers(element);
        return written;
    }

    bool local(Cursor& cursor, bool is_kept) {
        const std::string name(cursor.word());
        const std::optional<Expr> given = cursor.symbol("=") ? parse_python(cursor.rest()) : std::nullopt;
        if (name.empty() || !given) return false;
        if (sheet_.locals.contains(name)) return context_.assign({Kind::name, name, {}}, *given);
        const std::optional<Value> value = context_.value(*given);
        if (!value || value->random || value->type.kind <= Type::Kind::none) return false;
        out_.line(fmt::format("{} {} = {}", is_kept ? "var" : "let", push(name, value->type), value->code));
        return true;
    }

    bool loop(const Line& line, Cursor& cursor, Within within) {
        const std::string name(cursor.word());
        const std::optional<Expr> items = cursor.keyword("in") ? parse_python(cursor.rest()) : std::nullopt;
        if (!items) return false;
        Type item{Type::Kind::integer};
        std::string code;
        if (items->callee() == "range" && (items->items.size() == 2 || items->items.size() == 3)) {
            const auto first =
                context_.value(items->items.size() == 3 ? items->items[1] : Expr{Kind::integer, "0", {}}, item);
            const auto end = context_.value(items->items.back(), item);
            if (!first || !end) return false;
            code = fmt::format("{}..({} - 1)", first->argument(), end->argument());
        } else {
            const std::optional<Value> all = context_.value(*items);
            if (!all || all->type.parts.size() != 1) return false;
            item = all->type.parts[0];
            code = all->code;
        }
        out_.open(fmt::format("for {} in {}", push(name, item), code));
        block(line, within);
        out_.close();
        pop();
        return true;
    }

    bool part(const Line& line, Cursor& cursor) {
        const Screen* screen = screen_named(sheet_.studio, std::string(cursor.word()));
        const auto call = parse_python(fmt::format("f{}", cursor.parenthesised().value_or("()")));
        if (screen == nullptr || !call || !line.block.empty()) return false;
        const auto arguments = screen_arguments(&sheet_, sheet_.studio, *screen, *call, line);
        if (arguments) out_.line(screen->name + *arguments);
        return arguments.has_value();
    }

    bool write(Element& element, Within within) {
        const std::string& kind = element.kind;
        if (kind == "key" || kind == "timer") return trigger(element);
        if (is_among(kind, "text label textbutton")) return words(element, within);
        if (is_among(kind, "add image imagebutton")) return picture(element, within);
        if (kind == "bar") return bar(element, within);
        if (kind == "hotspot") return hotspot(element);
        if (kind == "null") return placed(element, within, nullptr, "stack", [] {}), true;
        return is_among(kind, "vbox hbox frame window fixed button grid viewport imagemap") &&
               container(element, within);
    }

    // Writes `head`, then the element's position, then any block that `body` gives.
    void placed(Element& element, Within within, const Displayable* picture, const std::string& head, const auto& body,
                const std::string& tail = {}, bool has_block = false) {
        const Position position = position_of(sheet_, element, within, picture);
        const bool has_spacers = !position.across.empty();
        if (has_spacers) {
            out_.open(R"(column anchor="top_left" width="100%" height="100%")");
            out_.line("spacer grow=" + position.down);
            out_.open("row");
            out_.line("spacer grow=" + position.across);
        }
        std::string code = head + position.properties;
        // Ren'Py's `fixed` takes all the room that there is.
        for (const char* side : {" width=", " height="}) {
            if (element.kind == "fixed" && code.find(side) == std::string::npos)
                code += fmt::format("{}\"100%\"", side);
        }
        has_block ? out_.open(code + tail) : out_.line(code + tail);
        body();
        if (has_block) out_.close();
        if (!has_spacers) return;
        out_.line(fmt::format("spacer grow=(1 - {})", position.across));
        out_.close();
        out_.line(fmt::format("spacer grow=(1 - {})", position.down));
        out_.close();
    }

    std::string needs(Element& element) {
        const std::optional<Expr> given = element.take("sensitive");
        const std::optional<Value> test = given ? context_.condition(*given) : std::nullopt;
        if (given && !test)
            sheet_.screen.losses.insert(context_.lose(*element.line, Loss::Weight::story, "this `sensitive`"));
        return test ? " needs " + test->code : "";
    }

    void actions(Element& element) {
        for (const char* name : {"action", "clicked"}) {
            if (const std::optional<Expr> action = element.take(name)) write_actions(sheet_, *action, *element.line);
        }
    }

    // Its words are for transcripts and speech.
    void press(Element& element, std::string words) {
        if (const auto alt = element.take("alt"))
            words = words_for(&sheet_, sheet_.studio, *alt, *element.line).value_or(words);
        out_.open("press " + words + needs(element));
        actions(element);
        out_.close();
    }

    bool trigger(Element& element) {
        std::string head;
        if (element.kind == "timer") {
            const Expr seconds = sheet_.known(element.arguments[0]);
            const std::optional<Expr> repeats = element.take("repeat");
            if (!seconds.number()) return false;
            head = fmt::format("timer {}{}", milliseconds(number_or(&seconds, 0)),
                               repeats && is_true(&*repeats) ? " repeat=on" : "");
        } else {
            std::string key = element.arguments[0].string().value_or("");
            if (key.size() == 3 && key.starts_with("K_")) key.erase(0, 2);
            if (key.size() != 1 || key.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789") == 0)
                key = value_in(key, kKeys);
            if (key.empty()) return false;
            head = "key " + literal(key);
        }
        out_.open(head);
        actions(element);
        out_.close();
        return true;
    }

    bool words(Element& element, Within within) {
        const auto shown = words_for(&sheet_, sheet_.studio, element.arguments[0], *element.line);
        if (!shown) return false;
        const bool is_button = element.kind == "textbutton";
        std::string head = (is_button ? "button " : "label ") + *shown;
        head += text_properties(sheet_, element, element.kind == "text" ? "" : "text_");
        head += box_properties(sheet_, element);
        placed(
            element, within, nullptr, head, [&] { actions(element); }, is_button ? needs(element) : "", is_button);
        return true;
    }

    std::optional<Expr> state_image(Element& element, const std::string& state, const std::optional<Expr>& pattern) {
        if (auto own = element.take(state)) return own;
        std::string file = pattern ? sheet_.known(*pattern).string().value_or("") : "";
        const std::size_t hole = file.find("%s");
        if (hole == std::string::npos) return {};
        file.replace(hole, 2, state);
        const bool is_there =
            sheet_.studio.assets.find(file, Medium::picture) != nullptr || sheet_.studio.images.contains(file);
        return is_there || state == "idle" ? std::optional(Expr{Kind::string, file, {}}) : std::nullopt;
    }

    bool picture(Element& element, Within within) {
        const Line& line = *element.line;
        const std::optional<Expr> pattern = element.take("auto");
        const bool is_button = element.kind == "imagebutton";
        const std::optional<Expr> idle = is_button ? state_image(element, "idle", pattern) : element.arguments[0];
        Displayable read, other;
        const auto image = idle ? image_for(sheet_, *idle, line, read) : std::nullopt;
        if (!is_button) {
            if (image) placed(element, within, &read, fmt::format("picture {} fit=\"fill\"", *image), [] {});
            // Its loss is listed already.
            if (!image) out_.comment(line.text.substr(0, line.text.find('\n')));
            return true;
        }
        // With no picture it must still be there to press.
        const std::string name = literal(read.picture.asset != nullptr ? read.picture.asset->name : "Button");
        if (!image)
            return placed(
                       element, within, nullptr, "button " + name, [&] { actions(element); }, needs(element), true),
                   true;
        std::string head = "stack image=" + *image;
        for (const auto& [state, own] : {std::pair{"hover", "hover"}, {"insensitive", "greyed"}}) {
            const std::optional<Expr> given = state_image(element, state, pattern);
            if (const auto code = given ? image_for(sheet_, *given, line, other) : std::nullopt)
                head += fmt::format(" {}_image={}", own, *code);
        }
        placed(
            element, within, &read, head + box_properties(sheet_, element), [&] { press(element, name); }, {}, true);
        return true;
    }

    bool bar(Element& element, Within within) {
        const std::optional<Expr> given = element.take("value"), range = element.take("range");
        const auto value = given ? number_for(sheet_, *given, 1) : std::nullopt;
        const auto most = range ? number_for(sheet_, *range, 1) : std::nullopt;
        if (value && most) placed(element, within, nullptr, fmt::format("bar {} max={}", *value, *most), [] {});
        return value && most;
    }

    bool hotspot(Element& element) {
        const Expr area = sheet_.known(element.arguments[0]);
        if (area.kind != Kind::tuple || area.items.size() != 4) return false;
        auto number = area.items.begin();
        for (const char* name : {"xpos", "ypos", "xsize", "ysize"}) element.properties[name] = *number++;
        const std::string name = literal(fmt::format("Spot {}", ++spots_));
        placed(
            element, Within::fixed, nullptr, "stack", [&] { press(element, name); }, {}, true);
        return true;
    }

    std::string name_of(const Element& button) {
        for (const Line* line : button.children) {
            const Element child = read_element(*line);
            if (child.kind == "text" && child.arguments[0].string())
                return context_.text(child.arguments[0].string().value_or(""), *line);
        }
        return literal(fmt::format("Button {}", ++spots_));
    }

    bool container(Element& element, Within within) {
        const std::string& kind = element.kind;
        const std::string& layout = element.layout.empty() ? kind : element.layout;
        const bool is_alone = element.children.size() == 1 && !is_among(kind, "fixed imagemap");
        std::string head = layout == "hbox" ? "row" : layout == "vbox" || is_alone ? "column" : "stack";
        const Within inner = head == "row"      ? Within::row
                             : head == "column" ? Within::column
                             : kind == "fixed"  ? Within::fixed
                                                : Within::frame;
        if (head != "stack") head += " align=\"start\"";
        if (kind == "viewport") head = "scroll";
        if (kind == "grid") {
            const auto columns = number_for(sheet_, element.arguments[0], 1);
            if (!columns) return false;
            head = "grid columns=" + *columns;
        }
        const std::string box = box_properties(sheet_, element);
        if (kind == "frame" && box.find(" color=") == std::string::npos) head += " color=\"box\"";
        if (kind == "frame" && box.find(" padding") == std::string::npos) head += " padding=6";
        Displayable ground;
        if (kind == "imagemap") {
            const std::optional<Expr> pattern = element.take("auto");
            std::optional<Expr> given = state_image(element, "ground", pattern);
            if (!given) given = state_image(element, "idle", pattern);
            const auto image = given ? image_for(sheet_, *given, *element.line, ground) : std::nullopt;
            head += image ? " image=" + *image : R"( width="100%" height="100%")";
        }
        const auto body = [&] {
            if (kind == "button") press(element, name_of(element));
            children(element.children, is_among(kind, "grid viewport") ? Within::column : inner);
        };
        placed(element, within, ground.picture.empty() ? nullptr : &ground, head + box, body, {}, true);
        return true;
    }

    Sheet& sheet_;
    Context& context_;
    Output& out_;
    std::vector<std::pair<std::string, bool>> pushed_;  // Each local, and whether it hides no other.
    int spots_ = 0;
};

}  // namespace

void write_elements(Sheet& sheet) { ElementWriter(sheet).block(*sheet.screen.line, Within::fixed); }

}  // namespace ssf::import::renpy::looks
