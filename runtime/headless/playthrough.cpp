// Writing a playthrough down as a `.play` file.

#include <ssf/headless.h>
#include <ssf/player.h>

#include <algorithm>
#include <stdexcept>

#include "runtime/headless/play_file.h"
#include "runtime/headless/printing.h"

namespace ssf {
namespace {

std::string quote_flag_value(std::string_view value) {
    if (value.find_first_of(" \t\"'") == std::string_view::npos) return std::string(value);
    std::string quoted = "\"";
    for (const char byte : value) quoted.append(byte == '"' || byte == '\\' ? "\\" : "") += byte;
    return quoted + "\"";
}

std::string flags_line(const PlayerFlags& flags) {
    std::string line;
    if (flags.step) line += " --step";
    if (flags.seed.value_or(0) != 0) line += " --seed " + std::to_string(flags.seed.value_or(0));
    if (!flags.start.empty()) line += " --start " + quote_flag_value(flags.start);
    for (const auto& [name, value] : flags.set) line.append(" --set ").append(name) += "=" + quote_flag_value(value);
    if (!flags.language.empty()) line += " --language " + quote_flag_value(flags.language);
    for (std::size_t index = 0; index < flags.random.size(); ++index) {
        line.append(index == 0 ? " --random " : ",") += std::to_string(flags.random[index]);
    }
    return line.empty() ? line : std::string(kFlagsPrefix) + line + "\n";
}

std::string input_line(const Input& input) {
    if (input.kind == Input::Kind::timeout) return ":timeout";
    if (input.kind == Input::Kind::press || input.kind == Input::Kind::walk) return input.text;
    if (input.kind == Input::Kind::action) return ":do " + input.text;
    return input.text.starts_with(':') ? ":" + input.text : input.text;
}

// Whether `played` is `wanted`, but for draws made on the way to the next decision.
bool repeats(const std::vector<Input>& wanted, const std::vector<Input>& played) {
    const auto same = [](const Input& a, const Input& b) {
        return a.kind == b.kind && (a.kind != Input::Kind::draw || a.text == b.text);
    };
    return std::mismatch(wanted.begin(), wanted.end(), played.begin(), played.end(), same).first == wanted.end();
}

std::optional<std::string> try_playthrough(const abi::Story& story, const PlayerFlags& flags,
                                           const std::vector<Input>& inputs) {
    std::string text = flags_line(flags);
    Game game(story, game_options(flags));
    game.force_draws(flags.random);
    Player player(game, flags, [&](std::string_view printed) { text += printed; });
    const auto enter = [&](const std::string& line) {
        append_echo(text, line);
        player.enter(line);
    };
    const auto can_advance = [&] { return !game.pause()->needs_decision() && !game.pause()->is_over(); };
    player.resume();
    for (const Input& input : inputs) {
        if (input.kind == Input::Kind::draw) continue;
        while (flags.step && can_advance() && game.pause()->number < input.pause) enter("");
        if (player.story_error() || input.text.find_first_of("\r\n") != std::string::npos) return std::nullopt;
        enter(input_line(input));
    }
    if (flags.step && can_advance()) enter(":skip");
    if (const auto error = player.story_error()) player.print(std::string(kStoryErrorPrefix) + *error);
    const auto played = game.inputs();
    if (!played || !repeats(inputs, played->second)) return std::nullopt;
    return text;
}

}  // namespace

std::string write_playthrough(const abi::Story& story, const GameOptions& options, const std::vector<Input>& inputs) {
    PlayerFlags flags;
    flags.seed = options.seed;
    flags.start = options.start_scene;
    flags.set = options.set;
    flags.language = options.language;
    // An action or a press can come at a line, where only --step takes input.
    flags.step = std::ranges::any_of(inputs, [](const Input& input) {
        return input.kind == Input::Kind::action || (input.kind == Input::Kind::press && input.text.starts_with(':'));
    });
    if (auto text = try_playthrough(story, flags, inputs)) return std::move(*text);

    // The seed alone does not give these draws.
    for (const Input& input : inputs) {
        if (input.kind == Input::Kind::draw) flags.random.push_back(std::stoll(input.text));
    }
    if (auto text = try_playthrough(story, flags, inputs)) return std::move(*text);
    throw std::invalid_argument("its inputs lead elsewhere in a new game, so it must rest on persistent data");
}

std::string write_playthrough(const abi::Story& story, const Game& game) {
    const auto played = game.inputs();
    if (!played) throw std::invalid_argument("it goes back only to a checkpoint, not to the story's start");
    return write_playthrough(story, played->first, played->second);
}

}  // namespace ssf
