// Play on the standard streams.

#include <ssf/headless.h>
#include <ssf/player.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <memory>
#include <stdexcept>

#include "runtime/headless/printing.h"
#include "runtime/headless/standard_input.h"

namespace ssf {
namespace {

void write_to_stderr(std::string_view text) {
    std::fflush(stdout);
    std::fwrite(text.data(), 1, text.size(), stderr);
}

std::string read_transcript_file(const std::string& path) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), &std::fclose);
    std::string text;
    std::array<char, 16384> chunk{};
    while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
        text.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), file.get()));
    }
    if (!file || std::ferror(file.get()) != 0) {
        const std::string cause = std::strerror(errno);
        throw std::invalid_argument("cannot read `" + path + "`: " + cause);
    }
    return text;
}

int check_transcripts(const abi::Story& story, const PlayerFlags& flags, const Setup& setup) {
    int status = kExitFine;
    for (const std::string& path : flags.play) {
        PlayOptions options;
        options.name = path;
        options.flags = flags;
        options.setup = setup;
        const PlayResult result = play_transcript(story, read_transcript_file(path), options);
        write_to_stdout((result.passed() ? "pass " : "FAIL ") + path + "\n");
        write_to_stderr(result.failure);
        if (!result.passed()) status = kExitWrong;
    }
    return status;
}

int take_input(Player& player, const TerminalOptions& options) {
    const bool terminal = StandardInput::is_terminal();
    std::optional<std::string> reported;
    const auto report_error = [&] {
        std::optional<std::string> error;
        // The place comes first, as in a diagnostic, so that an editor can follow it.
        if (const auto found = player.failure())
            error = place_text(found->place) + ": story error: " + found->cause + "\n";
        if (error && error != reported) write_to_stderr(*error);
        reported = error;
    };
    const auto before_waiting = [&] {
        if (options.while_waiting) options.while_waiting();
        report_error();
        std::fflush(stdout);
        // Whoever is waited for may as well close the terminal.
        player.game().flush();
    };
    StandardInput input(before_waiting, options.while_waiting != nullptr, options.take_waker);
    for (report_error(); !reported || options.stay_on_error; report_error()) {
        if (terminal) write_to_stdout("> ");
        const auto line = input.next_line();
        if (!line) {
            if (terminal) write_to_stdout("\n");
            break;
        }
        if (options.while_waiting) options.while_waiting();
        std::string echo;
        append_echo(echo, *line);
        if (!terminal) write_to_stdout(echo);
        if (!player.enter(*line)) break;
    }
    return reported ? kExitStoryError : kExitFine;
}

}  // namespace

// Through stdio, so that what a game's own C++ prints stays in order with the transcript.
void write_to_stdout(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

int play_on_terminal(Player& player, const TerminalOptions& options) {
#ifdef SIGXFSZ
    // A save that passes a limit on file size is then an error like a full disk, not the end of the game.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    // With stdio's own small buffer, a long transcript spends half its time in system calls.
    static std::array<char, 1 << 16> buffer;
    std::setvbuf(stdout, buffer.data(), StandardInput::is_terminal() ? _IOLBF : _IOFBF, buffer.size());
    player.notices = write_to_stderr;
    player.resume();
    const int status = take_input(player, options);
    player.game().flush();
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
    write_to_stderr("error: the transcript could not be written\n");
    return kExitBadCall;
}

int play_headless(const abi::Story& story, const PlayerFlags& flags, const Setup& setup) {
    try {
        if (!flags.play.empty()) return check_transcripts(story, flags, setup);
        Game game(story, game_options(flags));
        game.force_draws(flags.random);
        if (setup) setup(game);
        Player player(game, flags, write_to_stdout);
        return play_on_terminal(player);
    } catch (const std::invalid_argument& error) {
        write_to_stderr(std::string("error: ") + error.what() + "\n");
        return kExitBadCall;
    }
}

}  // namespace ssf
