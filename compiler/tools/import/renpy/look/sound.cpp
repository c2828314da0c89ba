// `play`, `queue`, `stop` and `voice`, and the Python that does the same.

#include <fmt/core.h>

#include <algorithm>

#include "compiler/tools/import/renpy/look/studio.h"
#include "compiler/tools/import/spelling.h"

namespace ssf::import::renpy::looks {
namespace {

using Kind = Expr::Kind;

struct Playing {
    std::string verb, channel;
    Expr files{};
    long fade_in = 0, fade_out = 0;
    double volume = 1;
    std::optional<bool> loops{};
};

// One of a list of files. Ren'Py puts what to play of it before its name, as in `<from 2 to 5>rain.ogg`.
struct Track {
    std::string code;  // Empty for a silence.
    long ms = 0;       // When it is cut off, or 0.
    double volume = 1;
    long loop_ms = 0;  // Where it starts again.
    long long rate = 0;
};

std::optional<std::string> file_of(Studio& studio, const Expr& expr) {
    std::string name = expr.dotted();
    if (name.empty()) return folded(studio.context, expr).string();
    if (name.starts_with("audio.")) name.erase(0, name.find('.') + 1);
    if (auto file = setting(studio.context, "audio." + name).string()) return file;
    const auto found = studio.assets.sounds().find(name);
    return found != studio.assets.sounds().end() ? found->second : setting(studio.context, name).string();
}

std::optional<Track> track_of(Studio& studio, const Expr& expr, const Line& line) {
    std::string file = file_of(studio, expr).value_or("");
    if (file.empty()) return studio.stub(line, "a sound that is missing, or is chosen in play"), std::nullopt;
    Track track;
    if (const std::size_t end = file.find('>'); file.starts_with('<') && end != std::string::npos) {
        const Words words = words_of(std::string_view(file).substr(1, end - 1));
        for (std::size_t at = 0; at + 1 < words.size(); at += 2) {
            const Expr given = folded(studio.context, words[at + 1]);
            if (words[at] == "silence") return Track{"", milliseconds(number_or(&given, 0))};
            if (words[at] == "to") track.ms = milliseconds(number_or(&given, 0));
            if (words[at] == "loop") track.loop_ms = milliseconds(number_or(&given, 0));
            if (words[at] == "volume") track.volume = number_or(&given, 1);
            if (!is_among(words[at], "to loop volume") && number_or(&given, 1) != 0)
                studio.lose(line, fmt::format("`<{}>` before a sound's name", words[at]));
        }
        file.erase(0, end + 1);
    }
    Asset* asset = studio.assets.find(file, Medium::sound);
    if (asset == nullptr) return studio.stub(line, studio.assets.fault(file, Medium::sound)), std::nullopt;
    track.code = literal(studio.assets.use(*asset).name);
    if (track.ms > 0 || track.loop_ms > 0) track.rate = sample_rate(studio.assets.source_of(*asset));
    return track;
}

std::string volume_of(const Playing& playing, const Track& track) {
    const double volume = std::clamp(playing.volume * track.volume, 0.0, 1.0);
    return volume == 1 ? "" : " volume=" + decimal(volume);
}

std::string fade_of(long ms) { return ms > 0 ? fmt::format(" fade={}", ms) : ""; }

std::string loop_of(Studio& studio, const Track& track, const Line& line) {
    std::string points;
    for (const auto& [name, ms] : {std::pair{"loop_start", track.loop_ms}, {"loop_end", track.ms}}) {
        if (ms > 0 && track.rate > 0) points += fmt::format(" {}={}", name, ms * track.rate / 1000);
        if (ms > 0 && track.rate == 0) studio.lose(line, "a loop point in a file whose sample rate is not known");
    }
    return points;
}

void write_music(Studio& studio, const Playing& playing, const std::vector<Track>& tracks, const Line& line) {
    const bool loops = playing.loops.value_or(true);
    if (loops && tracks.size() > 1) studio.lose(line, "a list of tracks that loops as a whole");
    bool is_first = playing.verb == "play";
    for (const Track& track : tracks) {
        const bool repeats = loops && &track == &tracks.back() && !track.code.empty();
        if (track.ms > 0 && !repeats) studio.lose(line, "a silence in the music, or a track that is cut short");
        if (track.code.empty()) continue;
        studio.context.out->line(fmt::format("{} {}{}{}{}", is_first ? "music" : "queue_music", track.code,
                                             volume_of(playing, track),
                                             is_first ? fade_of(std::max(playing.fade_in, playing.fade_out)) : "",
                                             repeats ? loop_of(studio, track, line) : " loop=off"));
        is_first = false;
    }
}

void write_effect(Studio& studio, const Playing& playing, const std::vector<Track>& tracks, const Line& line) {
    Output& out = *studio.context.out;
    const auto usual = studio.looping_channels.find(playing.channel);
    const bool loops = playing.loops.value_or(usual != studio.looping_channels.end() && usual->second);
    const auto track = std::ranges::find_if(tracks, [](const Track& one) { return !one.code.empty(); });
    if (track == tracks.end()) return;
    long delay = 0;
    for (auto silence = tracks.begin(); silence != track; ++silence) delay = std::max(delay, silence->ms);
    if (track + 1 != tracks.end() || playing.verb == "queue") studio.lose(line, "a queue of sounds that are not music");
    const bool is_cut = track->ms > 0 && !loops && playing.channel != "audio";
    if (track->ms > 0 && !is_cut && !loops) studio.lose(line, "`<to>` before a sound's name");
    const std::string channel = playing.channel == "audio" ? "" : " channel=" + literal(playing.channel);
    const std::string sound =
        fmt::format("sound {}{}{}{}{}", track->code, volume_of(playing, *track),
                    loops ? " loop=on" + loop_of(studio, *track, line) : "", channel, fade_of(playing.fade_in));
    if (delay == 0 || loops) out.line(sound);
    if ((delay == 0 || loops) && !is_cut) return;
    studio.timed_channels.insert(playing.channel);
    out.open("spawn " + literal("channel " + playing.channel));
    if (delay > 0) {
        out.line(fmt::format("wait {}", delay));
        out.line(sound);
    }
    if (is_cut) {
        out.line(fmt::format("wait {}", track->ms));
        out.line("stop_sound" + channel);
    }
    out.close();
}

void write_playing(Studio& studio, const Playing& playing, const Line& line) {
    Output& out = *studio.context.out;
    if (playing.channel == "movie") return studio.stub(line, "the `movie` channel");
    if (studio.timed_channels.contains(playing.channel)) out.line("kill " + literal("channel " + playing.channel));
    const std::string stop =
        playing.channel == "music" ? "stop_music" : "stop_sound channel=" + literal(playing.channel);
    if (playing.verb == "stop") return out.line(stop + fade_of(playing.fade_out));
    std::vector<Track> tracks;
    const bool is_list = playing.files.kind == Kind::list || playing.files.kind == Kind::tuple;
    for (const Expr& file : is_list ? std::span(playing.files.items) : std::span(&playing.files, 1)) {
        std::optional<Track> track = track_of(studio, file, line);
        // What it would have replaced must not play on.
        if (!track) return playing.verb == "play" ? out.line(stop) : void();
        tracks.push_back(std::move(*track));
    }
    (playing.channel == "music" ? write_music : write_effect)(studio, playing, tracks, line);
}

double number_in(Studio& studio, const Expr& given, double otherwise, const Line& line) {
    const Expr value = folded(studio.context, given);
    if (!value.number() && value.kind != Kind::none) studio.lose(line, "a fade or volume that is worked out in play");
    return number_or(&value, otherwise);
}

void write_voice(Studio& studio, Cursor& cursor, const Line& line) {
    if (cursor.keyword("sustain")) return studio.stub(line, "`voice sustain`");
    Expr file = folded(studio.context, cursor.simple_expression());
    std::string format = setting(studio.context, "config.voice_filename_format").string().value_or("");
    constexpr std::string_view kHole = "{filename}";
    if (const std::size_t at = format.find(kHole); at != std::string::npos && file.kind == Kind::string)
        file.text = format.replace(at, kHole.size(), file.text);
    studio.voice = track_of(studio, file, line).value_or(Track()).code;
}

}  // namespace

bool declare_channel(Studio& studio, const Expr& call) {
    const auto name =
        call.callee().ends_with("music.register_channel") ? string_of(call.argument(0, "name")) : std::nullopt;
    if (!name) return false;
    const Expr* loop = call.argument(2, "loop");
    studio.looping_channels[*name] = loop == nullptr || loop->kind == Kind::none || is_true(loop);
    return true;
}

bool write_sound(Studio& studio, const Line& line) {
    Cursor cursor(line);
    Playing playing{std::string(cursor.word()), {}};
    if (playing.verb == "voice") return write_voice(studio, cursor, line), true;
    if (!is_among(playing.verb, "play queue stop")) return false;
    playing.channel = cursor.word();
    if (playing.channel.empty()) return false;
    const auto expression = [&] { return parse_python(cursor.simple_expression()).value_or(Expr()); };
    if (playing.verb != "stop") playing.files = expression();
    while (!cursor.at_end()) {
        const std::string_view clause = cursor.word();
        if (clause == "fadein" || clause == "fadeout") {
            (clause == "fadein" ? playing.fade_in : playing.fade_out) =
                milliseconds(number_in(studio, expression(), 0, line));
        } else if (clause == "volume") {
            playing.volume = number_in(studio, expression(), 1, line);
        } else if (clause == "loop" || clause == "noloop") {
            playing.loops = clause == "loop";
        } else if (clause == "channel") {
            playing.channel = expression().text;
        } else if (clause != "if_changed") {
            return false;
        }
    }
    write_playing(studio, playing, line);
    return true;
}

bool write_sound_call(Studio& studio, const Expr& call, const Line& line) {
    std::string name = call.callee();
    if (name.starts_with("renpy.audio.")) name.erase(name.find('.'), std::string_view(".audio").size());
    if (name == "renpy.movie_cutscene") {
        const std::string file = string_of(call.argument(0, "filename")).value_or("");
        Asset* asset = studio.assets.find(file, Medium::video);
        if (asset != nullptr) studio.context.out->line("video " + literal(studio.assets.use(*asset).name));
        if (asset == nullptr && !file.empty()) studio.stub(line, studio.assets.fault(file, Medium::video));
        return !file.empty();
    }
    if (!name.starts_with("renpy.music.") && !name.starts_with("renpy.sound.") && name != "renpy.play") return false;
    const std::string verb = name.substr(name.rfind('.') + 1);
    const Expr* channel = call.argument(verb == "stop" ? 0 : verb == "set_volume" ? 2 : 1, "channel");
    const std::string usual = name == "renpy.play" ? "audio" : name.starts_with("renpy.music") ? "music" : "sound";
    Playing playing{verb, channel != nullptr ? folded(studio.context, *channel).string().value_or("") : usual};
    const auto number = [&](const Expr* given, double otherwise) {
        return given != nullptr ? number_in(studio, *given, otherwise, line) : otherwise;
    };
    if (playing.channel.empty() || !is_among(verb, "play queue stop set_volume")) return false;
    if (verb == "set_volume") {
        studio.context.out->line(fmt::format("channel_volume {} {}{}", literal(playing.channel),
                                             decimal(number(call.argument(0, "volume"), 1)),
                                             fade_of(milliseconds(number(call.argument(1, "delay"), 0)))));
        return true;
    }
    if (const Expr* files = call.argument(0, "filenames"); files != nullptr && verb != "stop") playing.files = *files;
    if (const Expr* loop = call.keyword("loop")) playing.loops = is_true(loop);
    playing.fade_in = milliseconds(number(call.keyword("fadein"), 0));
    playing.fade_out = milliseconds(number(call.keyword("fadeout"), 0));
    playing.volume = number(call.keyword("relative_volume"), 1);
    write_playing(studio, playing, line);
    return true;
}

std::string voice_of(Studio& studio, const Say& say) {
    if (!studio.voice.empty()) return std::exchange(studio.voice, {});
    constexpr std::string_view kHole = "{id}";
    std::string file = studio.auto_voice;
    const std::size_t at = file.find(kHole);
    if (at == std::string::npos) return {};
    // A line with no such file is silent in Ren'Py too.
    Asset* asset = studio.assets.find(file.replace(at, kHole.size(), say.id), Medium::sound);
    return asset != nullptr ? literal(studio.assets.use(*asset).name) : "";
}

}  // namespace ssf::import::renpy::looks
