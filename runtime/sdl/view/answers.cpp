// What screens ask of the window.

#include "runtime/sdl/shell.h"
#include "runtime/sdl/view/records.h"

namespace ssf::sdl {
namespace {

using core::Stored;

constexpr std::size_t kPausesInHistory = 200;

const Pause* pause_of(Shell& shell) { return shell.ui().director() != nullptr ? shell.game().pause() : nullptr; }

Stored current_theme(Shell& shell) {
    const Rect window = shell.ui().kit().canvas.bounds();
    return theme_record(shell.theme(), {window.w, window.h}, shell.settings().text_scale(),
                        translated_name(shell.game(), shell.theme().title.subtitle));
}

Stored current_game(Shell& shell) {
    constexpr std::array kModes = {"manual", "auto", "skip"};
    const Game& game = shell.game();
    const Pause* pause = pause_of(shell);
    const bool is_over = pause != nullptr && pause->kind == Pause::Kind::end;
    const bool failed = pause != nullptr && pause->kind == Pause::Kind::error;
    return record({
        {"title", plain_text(translated_name(game, shell.session().title())).marked},
        {"version", std::string(game.setting("version"))},
        {"playing", shell.session().playing()},
        {"aside", shell.session().aside()},
        {"in_browser", shell.platform().is_browser},
        {"touch", shell.is_touched()},
        {"has_maps", shell.session().has_maps()},
        {"has_backdrop", shell.ui().has_backdrop()},
        {"mode", kModes[static_cast<std::size_t>(shell.session().pacer().mode())]},
        {"can_roll_back", shell.session().playing() && (pause == nullptr || pause->number > game.earliest_pause())},
        {"over", is_over},
        {"ending_name", is_over ? ending_title(game, pause->name) : ""},
        {"error", failed ? plain_text(story_error_text(*pause)).marked : ""},
    });
}

Stored current_line(Shell& shell) {
    constexpr std::array kFrames = {"none", "box", "page", "popup"};
    Director* director = shell.ui().director();
    if (director == nullptr) return {};
    const Passage& passage = director->passage();
    const Pause* pause = pause_of(shell);
    const Text standing = shell.game().standing_text();
    // A typed quest's pictures leave their foot free for its text. Where there are characters it would hide them.
    const bool is_low =
        shell.session().has_dialogs() && !shell.session().has_characters() && passage.frame != Passage::Frame::page;
    const CharacterInfo speaker = shell.game().character(passage.character).value_or(CharacterInfo{});
    const std::optional<Rect> figure = speaker.bubble ? shell.ui().kit().sprite(speaker.name) : std::nullopt;
    const Rect stands = figure.value_or(Rect{});
    return record({
        {"character", passage.character},
        {"portrait", image(passage.portrait)},
        {"has_portrait", !passage.portrait.empty()},
        {"box", image(std::string(speaker.box))},
        {"has_box", !speaker.box.empty() && !shell.theme().high_contrast},
        {"box_color", std::string(speaker.box.starts_with('#') ? speaker.box : "")},
        {"in_bubble", figure.has_value()},
        {"speaker_x", stands.centre().x},
        {"speaker_y", stands.y},
        {"speaker_width", stands.w},
        {"frame", kFrames[static_cast<std::size_t>(passage.frame)]},
        {"speaker", passage.speaker},
        {"has_speaker", !passage.speaker.empty()},
        {"color", written_color(shell.theme().speaker_color(passage.color))},
        {"words", passage.words},
        {"has_words", !passage.words.empty()},
        {"picture", image(passage.image)},
        {"has_picture", !passage.image.empty()},
        {"waits", director->waits()},
        {"snug", director->typing().asked() || director->at(Pause::Kind::choice)},
        {"paused", pause != nullptr && pause->kind != Pause::Kind::blank},
        {"standing", standing},
        {"has_standing", !standing.empty()},
        {"standing_low", is_low},
    });
}

Stored current_choice(Shell& shell) {
    const Pause* pause = pause_of(shell);
    if (pause == nullptr || pause->kind != Pause::Kind::choice || shell.ui().director()->reading()) return {};
    Stored buttons = list(), hotspots = list();
    std::multimap<std::size_t, Stored> by_depth;
    const bool walks = shell.ui().walks();
    auto greyed = pause->greyed.begin();
    for (std::size_t at = 0; at <= pause->options.size(); ++at) {
        for (; greyed != pause->greyed.end() && greyed->before == at; ++greyed) {
            if (!walks || greyed->object.empty()) buttons.children.push_back(record({{"words", greyed->label}}));
        }
        if (at == pause->options.size()) break;
        const Option& option = pause->options[at];
        if (walks && !option.object.empty()) continue;
        Stored one = record({{"number", static_cast<std::int64_t>(at + 1)},
                             {"words", option.label},
                             {"sprite", std::string(option.sprite)},
                             {"hover", image(std::string(option.hover))},
                             {"marked", option.marked}});
        shell.ui().kit().follows_stage = shell.ui().kit().follows_stage || !option.sprite.empty();
        // An option whose sprite is not on screen is a button, so that it can still be picked.
        if (const auto outline = option.sprite.empty() ? std::nullopt : shell.stage().outline(option.sprite)) {
            by_depth.emplace(outline->depth, std::move(one));
        } else {
            buttons.children.push_back(std::move(one));
        }
    }
    for (auto& [depth, one] : by_depth) hotspots.children.push_back(std::move(one));
    const auto left = static_cast<double>(shell.session().pacer().time_left_ms().value_or(0));
    return record({{"shown", !walks || !buttons.children.empty() || pause->timeout_ms >= 0},
                   {"on_map", walks},
                   {"options", buttons},
                   {"hotspots", hotspots},
                   {"timed", pause->timeout_ms >= 0},
                   {"time_left",
                    std::clamp(left / static_cast<double>(std::max<std::int64_t>(pause->timeout_ms, 1)), 0.0, 1.0)}});
}

Stored current_typing(Shell& shell) {
    if (shell.ui().director() == nullptr) return {};
    const Typing& typing = shell.ui().director()->typing();
    const std::optional<Pause>& asked = typing.asked();
    if (!asked) return {};
    Stored hints = list();
    for (const Text& hint : asked->hints) hints.children.push_back(Given(hint.plain()).value);
    const std::string placeholder = asked->kind == Pause::Kind::external ? asked->name + "()"
                                    : asked->kind == Pause::Kind::ask
                                        ? shell.words()("Type your answer")
                                        : typing.refused().value_or(shell.words()("What do you do?"));
    return record(
        {{"shown", true}, {"placeholder", placeholder}, {"refused", typing.refused().has_value()}, {"hints", hints}});
}

Stored current_notices(Shell& shell) {
    Stored all = list();
    for (const Toasts::Toast& toast : shell.toasts().all()) all.children.push_back(Given(toast.text).value);
    return record({{"all", all}, {"top", shell.ui().layers().banner_bottom()}, {"loading", shell.long_loading_ms()}});
}

Stored history_entries(Shell& shell) {
    std::vector<Pause> lines;
    for (Pause& pause :
         shell.ui().director() != nullptr ? shell.game().backlog(kPausesInHistory) : std::vector<Pause>()) {
        if (pause.interrupted) pause.text = {};
        if (pause.extends && !lines.empty() && pause.voice.empty() && lines.back().answer.empty()) {
            lines.back().text.marked += pause.text.marked;
            lines.back().answer = pause.answer;
        } else {
            lines.push_back(std::move(pause));
        }
    }
    Stored entries = list();
    for (const Pause& one : lines) {
        if (!one.text.empty()) {
            entries.children.push_back(record({{"number", one.number},
                                               {"speaker", one.speaker.plain()},
                                               {"color", written_color(shell.theme().speaker_color(one.color))},
                                               {"words", one.text},
                                               {"character", std::string(one.character)},
                                               {"voice", audio(one.voice)},
                                               {"has_voice", !one.voice.empty()}}));
        }
        if (!one.answer.empty())
            entries.children.push_back(record(
                {{"number", one.number}, {"color", "accent"}, {"words", plain_text(one.answer)}, {"is_answer", true}}));
    }
    return entries;
}

Stored story_voices(Shell& shell) {
    Stored voices = list();
    for (const CharacterInfo& one : shell.game().characters()) {
        if (!one.voiced) continue;
        voices.children.push_back(record({{"character", std::string(one.name)},
                                          {"name", one.shown.empty() ? plain_text(one.name) : one.shown},
                                          {"level", level_of(shell.settings().voices, one.name)}}));
    }
    return voices;
}

Stored seen_pictures(Shell& shell) {
    Stored pictures = list();
    for (const std::string& path : shell.game().seen_pictures()) {
        if (shell.files().size(path)) pictures.children.push_back(image(path));
    }
    return pictures;
}

Stored story_endings(Shell& shell) {
    const Game& game = shell.game();
    Stored endings = list();
    for (const std::string_view name : game.endings())
        endings.children.push_back(record({{"title", ending_title(game, name)}, {"seen", game.has_seen_ending(name)}}));
    return endings;
}

std::string language_name(Shell& shell, const std::string& code) {
    if (code.empty()) return shell.words()("Original");
    const std::string_view given = shell.game().language_name(code);
    return given.empty() ? shell.platform().language_name(code) : std::string(given);
}

Stored story_languages(Shell& shell) {
    const Game& game = shell.game();
    std::vector<std::string_view> codes = game.languages();
    codes.insert(codes.begin(), "");
    Stored languages = list();
    for (const std::string_view code : codes) {
        const std::string own(code.empty() ? game.setting("language") : code);
        languages.children.push_back(record(
            {{"code", std::string(code)}, {"current", code == game.language()}, {"name", language_name(shell, own)}}));
    }
    return languages;
}

constexpr std::pair<std::string_view, Stored (*)(Shell&)> kAnswers[] = {
    {"current_theme", current_theme},
    {"current_game", current_game},
    {"current_line", current_line},
    {"current_choice", current_choice},
    {"current_typing", current_typing},
    {"current_settings", [](Shell& shell) { return settings_record(shell.settings()); }},
    {"current_notices", current_notices},
    {"current_track", [](Shell& shell) { return Given(shell.ui().layers().track()).value; }},
    {"has_saves", [](Shell& shell) { return Given(!shell.saves().slots().empty()).value; }},
    {"last_save_page", [](Shell& shell) { return Given(last_save_page(shell)).value; }},
    {"history_entries", history_entries},
    {"seen_pictures", seen_pictures},
    {"story_voices", story_voices},
    {"story_endings", story_endings},
    {"story_languages", story_languages},
};

}  // namespace

Stored ShellView::ask(std::string_view func, const Arguments& arguments) {
    for (const auto& [name, answer] : kAnswers) {
        if (name == func) return answer(shell_);
    }
    const std::int64_t* page = arguments.empty() ? nullptr : std::get_if<std::int64_t>(arguments.data());
    if (func == "save_slots" && page != nullptr) return save_slots(shell_, *page);
    return worded(func, arguments, shell_.words(), shell_.game());
}

}  // namespace ssf::sdl
