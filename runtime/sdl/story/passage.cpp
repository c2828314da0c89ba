#include "runtime/sdl/story/passage.h"

#include <algorithm>
#include <array>

namespace ssf::sdl {
namespace {

constexpr std::size_t kLongestExtendChain = 64;
// An NVL page that the writer never ends starts afresh after this many pauses, which bounds the work of a line.
constexpr std::int64_t kLongestNvlPage = 48;

bool has_prose(const Pause& pause) {
    return pause.kind == Pause::Kind::line || pause.kind == Pause::Kind::ask ||
           (pause.kind == Pause::Kind::choice && pause.has_line);
}

void append_spans(Spans& text, const Spans& more, std::string_view font = {}) {
    for (const TextSpan& span : more) {
        if (text.emplace_back(span).font.empty()) text.back().font = font;
    }
}

void take_speaker(Passage& passage, const Pause& pause) {
    passage.speaker = pause.speaker;
    passage.color = pause.color;
    passage.character = pause.character;
    passage.portrait = pause.portrait;
    passage.words = {};
}

void append_line(Passage& passage, const Game& game, const Pause& pause) {
    append_spans(passage.text, pause.text.spans(), game.character(passage.character).value_or(CharacterInfo{}).font);
    passage.words.marked += pause.text.marked;
}

Passage page_passage(const Game& game, const Theme& theme) {
    Passage passage;
    const std::vector<Pause> latest = game.backlog(1);
    const std::int64_t on_page = latest.empty() ? -1 : latest.back().number - game.page_start();
    if (on_page < 0) return passage;
    for (const Pause& pause : game.backlog(static_cast<std::size_t>(on_page % kLongestNvlPage) + 1)) {
        passage.new_from = text_length(passage.text);
        if (!has_prose(pause) || pause.interrupted) continue;
        if (!pause.extends && !passage.text.empty()) {
            append_spans(passage.text, plain_spans("\n"));
            ++passage.new_from;
        }
        if (!pause.extends && !pause.speaker.empty()) {
            TextSpan name;
            name.text = pause.speaker.plain() + "\u2003";
            name.bold = true;
            name.color = written_color(theme.speaker_color(pause.color));
            passage.text.push_back(std::move(name));
        }
        if (!pause.extends) take_speaker(passage, pause);
        append_line(passage, game, pause);
    }
    if (game.pause() == nullptr) passage.new_from = text_length(passage.text);
    if (!passage.text.empty()) passage.frame = Passage::Frame::page;
    return passage;
}

Passage box_passage(const Game& game, const Pause& now) {
    Passage passage;
    const bool prompting = now.kind == Pause::Kind::prompt;
    std::vector<Pause> pauses = prompting ? game.backlog(2) : std::vector{now};
    if (pauses.front().extends) pauses = game.backlog(kLongestExtendChain);
    // At the prompt, the reply to the last line typed stays up.
    if (prompting && !pauses.empty()) pauses.pop_back();
    if (pauses.empty() || !has_prose(pauses.back()) || (prompting && pauses.back().kind != Pause::Kind::line))
        return passage;
    auto first = std::prev(pauses.end());
    while (first != pauses.begin() && (first->extends || first->kind == Pause::Kind::blank)) --first;
    passage.frame = Passage::Frame::box;
    take_speaker(passage, *first);
    for (; first != pauses.end(); ++first) {
        if (first->interrupted) continue;
        passage.new_from = text_length(passage.text);
        append_line(passage, game, *first);
    }
    if (prompting) passage.new_from = text_length(passage.text);
    return passage;
}

}  // namespace

std::string written_color(Color color) {
    std::array<char, 8> text{};
    SDL_snprintf(text.data(), text.size(), "#%02x%02x%02x", color.r, color.g, color.b);
    return text.data();
}

Passage passage_of(const Game& game, const Theme& theme) {
    const Pause* pause = game.pause();
    Passage passage;
    if (pause != nullptr && pause->kind == Pause::Kind::popup) {
        passage.frame = Passage::Frame::popup;
        passage.text = pause->text.spans();
        passage.words = pause->text;
        passage.image = pause->image;
    } else if (game.stage().nvl) {
        const bool between_lines = pause == nullptr || pause->kind == Pause::Kind::blank;
        if ((pause == nullptr || !pause->is_over()) && (!between_lines || game.stage().text_box))
            passage = page_passage(game, theme);
    } else if (pause != nullptr) {
        passage = box_passage(game, *pause);
    }
    if (!theme.high_contrast) return passage;
    for (TextSpan& span : passage.text) span.color = span.outline = "";
    return passage;
}

}  // namespace ssf::sdl
