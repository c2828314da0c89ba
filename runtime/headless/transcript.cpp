// Checking a `.play` file against a story.

#include <ssf/headless.h>
#include <ssf/player.h>

#include <algorithm>
#include <stdexcept>

#include "runtime/headless/play_file.h"
#include "runtime/headless/printing.h"
#include "runtime/value/unicode.h"

namespace ssf {
namespace {

struct Playback {
    std::string printed;
    bool took_every_input = true;
    bool story_error = false;
};

PlayerFlags flags_of_file(const PlayLines& lines, const PlayerFlags& given) {
    if (lines.empty() || !lines[0].text.starts_with(kFlagsPrefix)) return given;
    auto parsed = parse_flags(std::string(lines[0].text.substr(kFlagsPrefix.size())), given);
    if (auto* flags = std::get_if<PlayerFlags>(&parsed)) return std::move(*flags);
    const std::string_view message = trim(std::get<EarlyExit>(parsed).message);
    throw std::invalid_argument(std::string(message.substr(message.starts_with("error: ") ? 7 : 0)));
}

// Puts in the game's place a fresh one that has loaded its save.
void resave(Game& game, Game fresh) {
    if (game.pause()->kind == Pause::Kind::error) return;
    const std::string bytes = game.save_to_bytes();
    if (fresh.load_from_bytes(bytes).outcome != LoadResult::Outcome::exact) {
        throw SaveError("a save made at " + place_text(game.pause()->place) + " did not load exactly");
    }
    fresh.force_draws(game.forced_draws());
    game = std::move(fresh);
}

Playback play_back(const abi::Story& story, const PlayLines& lines, const PlayOptions& options) {
    const PlayerFlags flags = flags_of_file(lines, options.flags);
    GameOptions settings = game_options(flags);
    if (!settings.storage) settings.storage = memory_storage();
    Playback playback;
    Game game(story, settings);
    game.force_draws(flags.random);
    Player player(game, flags, [&](std::string_view text) { playback.printed += text; });
    if (options.setup) options.setup(game);
    if (options.resave) {
        player.at_pause = [&] {
            resave(game, Game(story, settings));
            player.attach(game);
            if (options.setup) options.setup(game);
        };
    }
    if (options.prepare) options.prepare(player);

    player.resume();
    bool listening = true;
    for (const PlayLine& line : lines) {
        if (line.kind != PlayLine::Kind::input) continue;
        playback.took_every_input = listening && !player.story_error();
        if (!playback.took_every_input) break;
        append_echo(playback.printed, line.input());
        listening = player.enter(line.input());
    }
    if (const auto error = player.story_error()) {
        playback.story_error = true;
        player.print(std::string(kStoryErrorPrefix) + *error);
    }
    return playback;
}

}  // namespace

PlayResult play_transcript(const abi::Story& story, std::string_view transcript, const PlayOptions& options) {
    const PlayLines expected = split_play_file(transcript);
    const auto failed = [&](std::size_t line, const std::string& cause) {
        return PlayResult{{}, options.name + ":" + std::to_string(line) + ": error: " + cause + "\n", {}};
    };
    for (const PlayLine& line : expected) {
        if (!is_utf8(line.text)) return failed(line.number, "this is not UTF-8; save the file as UTF-8");
    }
    Playback playback;
    try {
        playback = play_back(story, expected, options);
    } catch (const std::exception& error) {
        return failed(1, error.what());
    }

    const PlayLines printed = split_play_file(playback.printed);
    PlayResult result;
    result.failure = describe_difference(options.name, expected, printed);
    const bool error_expected = std::any_of(expected.begin(), expected.end(), [](const PlayLine& line) {
        return line.text.starts_with(kStoryErrorPrefix);
    });
    if (result.passed()) {
        result.updated = transcript;
    } else if (playback.took_every_input && (error_expected || !playback.story_error)) {
        const bool windows = transcript.find("\r\n") != std::string_view::npos;
        result.updated = keep_remarks(expected, printed, windows ? "\r\n" : "\n");
    }
    result.printed = std::move(playback.printed);
    return result;
}

}  // namespace ssf
