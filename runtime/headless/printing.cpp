#include "runtime/headless/printing.h"

#include "runtime/headless/simple_line.h"
#include "runtime/value/markup.h"
#include "runtime/value/numbers.h"

namespace ssf {
namespace {

void append_labelled(std::string& out, std::string_view label, const Text& text) {
    out += label;
    append_plain(out, text.marked);
    out += '\n';
}

void append_story_line(std::string& out, const Pause& pause) {
    if (pause.extends) return append_labelled(out, "[extend] ", pause.text);
    append_line(out, pause.speaker.marked, pause.text.marked);
}

void append_options(std::string& out, const Pause& pause) {
    auto greyed = pause.greyed.begin();
    for (std::size_t at = 0; at <= pause.options.size(); ++at) {
        for (; greyed != pause.greyed.end() && greyed->before == at; ++greyed)
            append_labelled(out, "-) ", greyed->label);
        if (at == pause.options.size()) break;
        append_int(out, static_cast<std::int64_t>(at) + 1);
        append_labelled(out, ") ", pause.options[at].label);
    }
}

void append_bracketed(std::string& out, std::string_view word, std::string_view name) {
    out += '[';
    out += word;
    if (!name.empty()) out += ' ';
    append_on_one_line(out, name);
    out += "]\n";
}

}  // namespace

void append_on_one_line(std::string& out, std::string_view text) {
    for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
        out += text.substr(0, end);
        out += "\\n";
        text.remove_prefix(end + 1);
    }
    out += text;
}

// Not Text::plain(), which would allocate for every line.
void append_plain(std::string& out, std::string_view marked) {
    if (marked.find(kMarkBegin) == std::string_view::npos) return append_on_one_line(out, marked);
    for (Mark mark; !marked.empty();) append_on_one_line(out, take_until_mark(marked, mark));
}

void append_line(std::string& out, std::string_view speaker, std::string_view text) {
    if (append_simple_line(out, speaker, text)) return;
    out += "  ";
    const std::size_t before_speaker = out.size();
    append_plain(out, speaker);
    if (out.size() > before_speaker) out += ": ";
    append_plain(out, text);
    out += '\n';
}

void append_pause(std::string& out, const Pause& pause) {
    switch (pause.kind) {
        case Pause::Kind::line:
            return append_story_line(out, pause);
        case Pause::Kind::popup:
            return append_labelled(out, "[popup] ", pause.text);
        case Pause::Kind::choice:
            if (pause.has_line) append_story_line(out, pause);
            return append_options(out, pause);
        case Pause::Kind::ask:
            return append_labelled(out, "[ask] ", pause.text);
        case Pause::Kind::external:
            return append_bracketed(out, "extern", pause.name);
        case Pause::Kind::end:
            return append_bracketed(out, "end", pause.name);
        case Pause::Kind::blank:
        case Pause::Kind::prompt:
        case Pause::Kind::error:
        case Pause::Kind::screen:
            return;
    }
}

std::string words_of(const Element& control) {
    std::string words;
    append_plain(words, control.text.marked);
    if (!words.empty()) return words;
    if (control.kind == ElementKind::key) return "key " + to_string(control.value);
    return control.kind == ElementKind::timer ? "timer" : "";
}

void append_screen(std::string& out, const ScreenTree& screen) {
    append_bracketed(out, "screen", screen.name);
    std::size_t number = 0;
    for (const Element& one : screen.elements) {
        if (one.kind == ElementKind::label) append_line(out, {}, one.text.marked);
        if (!is_control(one.kind)) continue;
        out.append(one.can_press() ? std::to_string(++number) : "-").append(") ").append(words_of(one));
        if (one.kind == ElementKind::toggle || one.kind == ElementKind::slider || one.kind == ElementKind::field) {
            const std::string value = to_string(one.value);
            append_on_one_line(out += value.empty() ? ":" : ": ", value);
        }
        out += '\n';
    }
}

void append_command(std::string& out, const Command& command) {
    out += "[stage] ";
    out += command.name;
    for (const auto& [name, value] : command.arguments) {
        const std::string_view quote = std::holds_alternative<std::string>(value) ? "\"" : "";
        out.append(" ").append(name).append("=").append(quote);
        append_on_one_line(out, to_string(value));
        out += quote;
    }
    out += '\n';
}

void append_echo(std::string& out, std::string_view input) {
    out.append(input.empty() ? ">" : "> ").append(input) += '\n';
}

std::string place_text(const Place& place) {
    std::string text(place.file);
    text += ':';
    append_int(text, place.line);
    return text;
}

}  // namespace ssf
