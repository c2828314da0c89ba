// Every game carries this file, and an argument parsing library would be half of a small game's size.

#include <ssf/flags.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>
#include <stdexcept>

namespace ssf {
namespace {

template <class Number>
Number flag_number(std::string_view text) {
    Number number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error == std::errc() && end == text.data() + text.size()) return number;
    throw std::invalid_argument(std::string("`").append(text) + "` is not a whole number in range");
}

void add_assignment(PlayerFlags& flags, const std::string& text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos) throw std::invalid_argument("`" + text + "` is not NAME=VALUE");
    flags.set.emplace_back(text.substr(0, equals), text.substr(equals + 1));
}

struct Flag {
    std::string_view name, value, help;  // With no `value`, it takes none.
    void (*apply)(PlayerFlags& flags, const std::string& value);
};

constexpr auto kFlags = std::to_array<Flag>({
    {"--headless", "", "Play in the terminal", [](auto& flags, auto&) { flags.headless = true; }},
    {"--step", "", "In the terminal, wait at every pause", [](auto& flags, auto&) { flags.step = true; }},
    {"--stage", "", "In the terminal, print stage and sound commands", [](auto& flags, auto&) { flags.stage = true; }},
    {"--seed", "N", "The seed of `random` (0 in the terminal)",
     [](auto& flags, auto& text) { flags.seed = flag_number<std::uint64_t>(text); }},
    {"--random", "N,N...", "The first results of `random`",
     [](auto& flags, auto& text) { flags.random = parse_draws(text); }},
    {"--saves", "DIR", "Where saves are kept", [](auto& flags, auto& text) { flags.saves = text; }},
    {"--assets", "DIR", "Where pictures and sounds are", [](auto& flags, auto& text) { flags.assets = text; }},
    {"--start", "SCENE", "Begin in this scene", [](auto& flags, auto& text) { flags.start = text; }},
    {"--set", "NAME=VALUE", "Begin with this value in a variable", add_assignment},
    {"--language", "CODE", "Play a translation", [](auto& flags, auto& text) { flags.language = text; }},
    {"--play", "FILE", "Check a .play transcript instead of playing",
     [](auto& flags, auto& text) { flags.play.push_back(text); }},
});

// Applies the flag at words[index], and returns the index of the next one.
std::size_t apply_flag(const std::vector<std::string>& words, std::size_t index, PlayerFlags& flags) {
    const std::string& word = words[index++];
    const std::string name = word.substr(0, word.find('='));
    const auto flag = std::find_if(kFlags.begin(), kFlags.end(), [&](const Flag& row) { return row.name == name; });
    if (flag == kFlags.end()) throw std::invalid_argument("no flag is named `" + name + "`; `--help` lists them");
    try {
        std::string value;
        if (name != word) {
            if (flag->value.empty()) throw std::invalid_argument("it takes no value");
            value = word.substr(name.size() + 1);
        } else if (!flag->value.empty() && index < words.size() && !words[index].starts_with("--")) {
            value = words[index++];
        }
        if (value.empty() && !flag->value.empty())
            throw std::invalid_argument(std::string(flag->value) + " is missing");
        flag->apply(flags, value);
    } catch (const std::invalid_argument& error) {
        throw std::invalid_argument(name + ": " + error.what());
    }
    return index;
}

EarlyExit bad_call(const std::string& cause) { return {kExitBadCall, "error: " + cause + "\n"}; }

std::variant<PlayerFlags, EarlyExit> read_flags(const std::vector<std::string>& words, PlayerFlags flags) {
    try {
        for (std::size_t index = 0; index < words.size(); index = apply_flag(words, index, flags)) {
            if (words[index] == "--help" || words[index] == "-h") return EarlyExit{kExitFine, flags_help()};
        }
    } catch (const std::invalid_argument& error) {
        return bad_call(error.what());
    }
    flags.headless = flags.headless || flags.step || flags.stage || !flags.play.empty();
    return flags;
}

// Nothing if a quote is left open. Inside double quotes, a backslash escapes `"` and itself.
std::optional<std::vector<std::string>> split_flag_line(std::string_view line) {
    std::vector<std::string> words;
    bool in_word = false;
    char quote = 0;
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (quote == 0 && (line[at] == ' ' || line[at] == '\t')) {
            in_word = false;
            continue;
        }
        if (!std::exchange(in_word, true)) words.emplace_back();
        if (quote != 0 ? line[at] == quote : line[at] == '"' || line[at] == '\'') {
            quote = quote != 0 ? '\0' : line[at];
            continue;
        }
        if (quote == '"' && (line.substr(at, 2) == "\\\"" || line.substr(at, 2) == "\\\\")) ++at;
        words.back() += line[at];
    }
    if (quote != 0) return std::nullopt;
    return words;
}

}  // namespace

int EarlyExit::report() const {
    std::fputs(message.c_str(), status == kExitFine ? stdout : stderr);
    return status;
}

std::string flags_help() {
    std::string help = "Player flags:\n";
    for (const Flag& flag : kFlags) {
        std::string usage = std::string("  ").append(flag.name).append(" ").append(flag.value);
        usage.resize(22, ' ');
        help.append(usage).append(flag.help) += '\n';
    }
    return help;
}

std::variant<PlayerFlags, EarlyExit> parse_flags(int argc, const char* const* argv) {
    return read_flags({argv + std::min(argc, 1), argv + argc}, {});
}

std::variant<PlayerFlags, EarlyExit> parse_flags(const std::string& line, PlayerFlags flags) {
    const auto words = split_flag_line(line);
    if (!words) return bad_call("a quote is not closed");
    return read_flags(*words, std::move(flags));
}

std::vector<std::int64_t> parse_draws(std::string_view text) {
    std::vector<std::int64_t> draws;
    while (!text.empty()) {
        const std::string_view number = text.substr(0, text.find_first_of(", "));
        if (!number.empty()) draws.push_back(flag_number<std::int64_t>(number));
        text.remove_prefix(std::min(text.size(), number.size() + 1));
    }
    return draws;
}

GameOptions game_options(const PlayerFlags& flags) {
    GameOptions options;
    options.seed = flags.seed.value_or(0);
    options.start_scene = flags.start;
    options.set = flags.set;
    options.language = flags.language;
    if (!flags.saves.empty()) options.storage = folder_storage(flags.saves);
    return options;
}

}  // namespace ssf
