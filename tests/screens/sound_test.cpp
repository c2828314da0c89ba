// What is heard is read from the file that SDL's disk driver writes in place of a device.

#include <catch2/catch.hpp>
#include <complex>
#include <cstring>
#include <fstream>
#include <numbers>
#include <thread>

#include "tests/screens/desk.h"
#include "tests/screens/recordings.h"

namespace ssf::testing {
namespace {

constexpr double kLoud = 0.1, kSilent = 0.01;
constexpr std::size_t kFrameBytes = 4;
constexpr std::size_t kWindowFrames = 2400;  // A whole number of cycles of every tone here.

struct Tone {
    double hertz, seconds;
};

std::string wav_of(const std::vector<Tone>& tones) {
    constexpr int kRate = 16000;
    Samples values;
    for (const Tone& tone : tones) {
        for (int i = 0; i < tone.seconds * kRate; ++i)
            values.push_back(static_cast<float>(0.366 * std::sin(2 * std::numbers::pi * tone.hertz * i / kRate)));
    }
    return testing::wav_of(values, kRate, 1);
}

// A file that holds one level on each side, so that every sample heard shows its volume.
std::string steady_wav(float left, float right, int count) {
    Samples values;
    for (int i = 0; i < count; ++i) values.insert(values.end(), {left, right});
    return testing::wav_of(values, sdl::kSampleRate, 2);
}

// The samples of one side from the first to the last for which `wanted` holds.
Samples stretch(const Samples& stereo, std::size_t side, const std::function<bool(float left, float right)>& wanted) {
    std::size_t first = stereo.size(), last = 0;
    for (std::size_t at = 0; at < stereo.size(); at += 2) {
        if (wanted(stereo[at], stereo[at + 1])) std::tie(first, last) = std::pair(std::min(first, at), at);
    }
    Samples one;
    for (std::size_t at = first; at <= last; at += 2) one.push_back(stereo[at + side]);
    return one;
}

bool sounds(float left, float right) { return left != 0 || right != 0; }

class ListeningDesk : public Desk {
public:
    ListeningDesk() {
        SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
        SDL_setenv("SDL_DISKAUDIOFILE", output().c_str(), 1);
        SDL_setenv("SDL_DISKAUDIODELAY", "15", 1);
        for (const int hertz : {400, 600, 1000}) {
            write("audio/" + std::to_string(hertz) + ".wav", wav_of({{static_cast<double>(hertz), 0.5}}));
        }
    }

    // Forgets what has been played, and what the mixer has in hand.
    void mark() {
        wait_for(3 * 2048);
        mark_ = written();
    }

    // The loudest that a tone has been on one side since mark(), once at least `seconds` more have played.
    double heard(double hertz, double seconds = 0.2, std::size_t side = 0) {
        wait_for(static_cast<std::size_t>(seconds * sdl::kSampleRate));
        const std::string bytes = read_file(output());
        double loudest = 0;
        for (std::size_t from = mark_; from + kWindowFrames * kFrameBytes <= bytes.size();
             from += kWindowFrames * kFrameBytes) {
            std::complex<double> sum;
            for (std::size_t i = 0; i < kWindowFrames; ++i) {
                std::int16_t sample = 0;
                std::memcpy(&sample, &bytes[from + i * kFrameBytes + 2 * side], sizeof sample);
                // The taper keeps the start of one tone from sounding like another.
                const double turn = 2 * std::numbers::pi * static_cast<double>(i);
                sum += sample * (1 - std::cos(turn / kWindowFrames)) * std::polar(1.0, turn * hertz / sdl::kSampleRate);
            }
            loudest = std::max(loudest, 2 * std::abs(sum) / kWindowFrames / 32768);
        }
        return loudest;
    }

    // So that a file's samples reach the device as they are.
    void play_at_full_volume(std::string_view script) {
        play(script);
        shell().settings().volumes = {1, 1, 1};
    }

    // Plays on while the window takes no turns at all.
    void sleep(double seconds) {
        run_until([&] { return std::filesystem::exists(output()); });
        const std::size_t until = written() + static_cast<std::size_t>(seconds * sdl::kSampleRate) * kFrameBytes;
        while (written() < until) std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }

    // Presses a key, and returns once the files that it calls for have begun to play.
    void next(const std::string& key = "space") {
        send({"key", key});
        run_until([this] { return !shell().opening_sounds(); });
    }

    // All since mark(), once at least `seconds` more have played.
    Samples samples(double seconds = 0) {
        wait_for(static_cast<std::size_t>(seconds * sdl::kSampleRate));
        const std::string bytes = read_file(output());
        return samples_of(std::string_view(bytes).substr(mark_, (bytes.size() - mark_) / kFrameBytes * kFrameBytes));
    }

    // The left and right that are being played now.
    std::pair<float, float> level() {
        mark();
        const Samples latest = samples(0.01);
        return {latest[latest.size() - 2], latest.back()};
    }

private:
    std::filesystem::path output() const { return folder() / "speakers.raw"; }
    std::size_t written() const { return std::filesystem::file_size(output()) / kFrameBytes * kFrameBytes; }
    void wait_for(std::size_t frames) {
        run_until([&] { return std::filesystem::exists(output()); });
        run_until([this, until = written() + frames * kFrameBytes] { return written() >= until; });
    }

    std::size_t mark_ = 0;
};

}  // namespace

TEST_CASE("music follows the story through a rollback in mid-fade", "[sound]") {
    ListeningDesk desk;
    desk.play(R"(scene a { music "400" ; "One."
        music "600" fade=100000 ; "Two."
        music "1000" fade=100 ; "Three."
        stop_music ; "Four." })");
    CHECK(desk.heard(400) > kLoud);
    desk.send({"key", "space"});
    desk.press("Prior");
    desk.mark();
    CHECK(desk.heard(400) > kLoud);
    CHECK(desk.heard(600, 0) < kSilent);

    desk.send({"key", "space"});
    desk.press("space");
    desk.mark();
    CHECK(desk.heard(1000) > kLoud);
    CHECK(desk.heard(400, 0) < kSilent);
    desk.press("Prior");
    desk.mark();
    const double full = desk.heard(600);
    CHECK(full > kLoud);
    desk.shell().settings().volumes.music /= 2;
    desk.mark();
    CHECK(desk.heard(600) == Approx(full / 2).epsilon(0.1));
    desk.press("space space");
    desk.mark();
    CHECK(desk.heard(1000) < kSilent);
}

TEST_CASE("an effect has volume, pan and pitch", "[sound]") {
    ListeningDesk desk;
    desk.play(R"(scene a { "Ready."
        sound "400" pitch=2.0 pan=1.0
        sound "1000" volume=0.25 loop=on
        "Go." })");
    desk.press("space");
    const double right = desk.heard(800, 0.3, 1);
    CHECK(right > kLoud);
    CHECK(desk.heard(800, 0, 0) < kSilent);
    CHECK(desk.heard(400, 0, 1) < kSilent);
    CHECK(desk.heard(1000, 0) == Approx(right / 4).epsilon(0.15));
    desk.press("Prior");
    desk.mark();
    CHECK(desk.heard(1000) < kSilent);
}

TEST_CASE("Ogg, Opus and MP3 play as music and as effects", "[sound]") {
    ListeningDesk desk;
    const auto file = [&](const char* name) { return (desk.folder() / "audio" / name).string(); };
    encode(file("400.wav"), file("a.ogg"));
    encode(file("600.wav"), file("b.opus"));
    encode(file("1000.wav"), file("c.mp3"));
    desk.play(R"(scene a { music "a" ; sound "b" ; pause
        music "b" ; sound "c" ; pause
        music "c" ; sound "a" ; pause })");
    desk.settle();
    for (const auto& [music, effect] : {std::pair(400, 600), std::pair(600, 1000), std::pair(1000, 400)}) {
        CHECK(desk.heard(music, 0.6) > kLoud);
        CHECK(desk.heard(effect, 0) > kLoud);
        desk.mark();
        desk.press("space");
    }
}

TEST_CASE("music goes round from its loop point", "[sound]") {
    ListeningDesk desk;
    desk.write("whole.wav", wav_of({{400, 0.25}, {600, 0.25}}));
    encode(desk.folder() / "whole.wav", desk.folder() / "audio/a.ogg", {"LOOPSTART=4800", "LOOPEND=8000"});
    desk.play(R"(scene a { music "a" ; pause })");
    CHECK(desk.heard(400, 0.5) > kLoud);
    desk.mark();
    CHECK(desk.heard(600, 0.7) > kLoud);
    CHECK(desk.heard(400, 0) < kSilent);
}

TEST_CASE("a scene's sound pauses when it is left, and resumes", "[sound]") {
    ListeningDesk desk;
    desk.write("audio/long.wav", wav_of({{400, 0.2}, {600, 60}}));
    desk.play(R"(scene a { action first_come { play "long" loop }
            action come { "In." ; goto b } }
        scene b { "Out." ; goto a })");
    desk.settle();
    CHECK(desk.heard(400, 0.4) > kLoud);
    desk.press("space");
    desk.mark();
    CHECK(desk.heard(600) < kSilent);
    desk.press("space");
    CHECK(desk.heard(600) > kLoud);
    CHECK(desk.heard(400, 0) < kSilent);
}

TEST_CASE("a voice plays with its line, and again from the history", "[sound]") {
    ListeningDesk desk;
    desk.write("audio/long.wav", wav_of({{600, 30}}));
    desk.play(R"(scene a { "One." voice="long"
        "Two." })");
    desk.settle();
    CHECK(desk.heard(600) > kLoud);
    desk.press("space");
    desk.mark();
    CHECK(desk.heard(600) < kSilent);
    desk.press("l");
    desk.click("Voice");
    CHECK(desk.heard(600) > kLoud);
}

TEST_CASE("no sound is lost to the one before it, with the window asleep between them", "[sound]") {
    ListeningDesk desk;
    const Samples knock = sweep(3000, sdl::kSampleRate, 1);
    desk.write("audio/knock.wav", wav_of(knock, sdl::kSampleRate, 1));
    desk.play_at_full_volume(R"(scene a { "Ready."
        sound "knock" ; pause ; "Who?" voice="knock" ; sound "knock" ; pause ; sound "knock" channel="door" ; pause
        sound "knock" channel="door" ; pause ; "Me." voice="knock" ; "Again." voice="knock" })");
    for (int turn = 0; turn < 7; ++turn) {
        CAPTURE(turn);
        desk.next();
        desk.sleep(0.2);
        const Samples heard = stretch(desk.samples(), 0, sounds);
        CHECK(largest_difference(heard, {knock.begin() + 1, knock.end()}) == 0);
        desk.mark();
    }
}

TEST_CASE("in auto mode every sound and voice is heard to its end", "[sound]") {
    ListeningDesk desk;
    desk.write("audio/left.wav", steady_wav(1.0F / 64, 0, 1000));
    desk.write("audio/right.wav", steady_wav(0, 1.0F / 64, 20000));
    desk.play_at_full_volume(R"(scene a { "Ready."
        sound "left" ; wait 150 ; "A." voice="right" ; sound "left" ; "B." voice="right" ; sound "left" ; "C."
        sound "left" ; choice { "Done" { } } })");
    desk.shell().settings().auto_speed = 1;
    desk.send({"key", "a"});
    // As a game does: asleep until the window itself has a reason to wake.
    while (desk.game().pause() == nullptr || !desk.game().pause()->needs_decision()) desk.shell().step();
    desk.settle();
    std::array<double, 2> sums{};
    const Samples heard = desk.samples(0.2);
    for (std::size_t at = 0; at < heard.size(); ++at) sums[at % 2] += 64 * heard[at];
    CHECK(sums == std::array<double, 2>{4 * 1000, 2 * 20000});
}

TEST_CASE("a button's sound outlasts the game that it starts, and the newest of a crowd is heard", "[sound]") {
    ListeningDesk desk;
    desk.write("theme.json", R"({"button": {"sound": "audio/600.wav"}})");
    desk.write("audio/hush.wav", steady_wav(0, 0, 48000));
    desk.open(R"(scene a { "One." ; let n = 0 ; while n < 100 { sound "hush" ; n += 1 } ; sound "400" ; "Two." })");
    desk.click("Start");
    CHECK(desk.heard(600, 0.3) > kLoud);
    desk.press("space");
    CHECK(desk.heard(400, 0.3) > kLoud);
}

TEST_CASE("a long sound is streamed", "[sound]") {
    // What is written over the file in mid-play is heard, so it cannot have been read ahead.
    ListeningDesk desk;
    desk.write("audio/long.wav", wav_of({{400, 60}}));
    const std::string other = wav_of({{600, 60}});
    desk.play(R"(scene a { "One." ; "Two." voice="long" })");
    desk.press("space");
    CHECK(desk.heard(400) > kLoud);
    std::fstream(desk.folder() / "audio/long.wav", std::ios::in | std::ios::out | std::ios::binary) << other;
    desk.mark();
    CHECK(desk.heard(600) > kLoud);
}

TEST_CASE("a change of music is a crossfade of steady power, with the window asleep", "[sound]") {
    ListeningDesk desk;
    desk.write("audio/left.wav", steady_wav(0.5, 0, 100));
    desk.write("audio/right.wav", steady_wav(0, 0.5, 100));
    desk.play_at_full_volume(R"(scene a { music "left" ; "One." ; music "right" fade=1500 ; "Two." })");
    desk.settle();
    desk.mark();
    desk.next();
    desk.sleep(1.7);
    const Samples heard = desk.samples();
    const auto moving = [](float level) { return level > 0 && level < 0.4999; };
    const Samples out = stretch(heard, 0, [&](float left, float) { return moving(left); });
    const Samples in = stretch(heard, 1, [&](float, float right) { return moving(right); });
    CHECK(static_cast<double>(out.size()) == Approx(72000).epsilon(0.02));
    CHECK(static_cast<double>(in.size()) == Approx(72000).epsilon(0.02));
    double furthest = 0;
    for (std::size_t at = 0; at < heard.size(); at += 2)
        furthest = std::max(furthest, std::abs(std::hypot(heard[at], heard[at + 1]) - 0.5));
    CHECK(furthest < 0.001);
}

TEST_CASE("sounds fade in, over each other and out", "[sound]") {
    ListeningDesk desk;
    desk.write("audio/left.wav", steady_wav(0.5, 0, 100));
    desk.write("right.wav", steady_wav(0, 0.5, 4800));
    run_tool({"sox", desk.folder() / "right.wav", desk.folder() / "audio/right.wav", "repeat", "1200"});
    desk.play_at_full_volume(R"(scene a { "Ready." ; sound "left" loop=on channel="sky" fade=200 ; "In."
        sound "right" channel="sky" fade=300 ; "Over." ; stop_sound fade=400 ; "Out." })");
    const auto fade_samples = [&](std::size_t side) {
        const auto moving = [&](float left, float right) {
            return (side == 0 ? left : right) < 0.4999 && (side == 0 ? left : right) > 0;
        };
        return static_cast<double>(stretch(desk.samples(), side, moving).size());
    };
    for (const auto& [left_ms, right_ms] : {std::pair(200, 0), {300, 300}, {0, 400}}) {
        desk.next();
        desk.sleep(0.55);
        CHECK(fade_samples(0) == Approx(48 * left_ms).epsilon(0.03));
        CHECK(fade_samples(1) == Approx(48 * right_ms).epsilon(0.03));
        desk.mark();
    }
    CHECK(desk.level() == std::pair(0.0F, 0.0F));
}

TEST_CASE("a channel's volume is tweened, and exact after a rollback or a skip", "[sound]") {
    ListeningDesk desk;
    desk.write("audio/left.wav", steady_wav(0.5, 0, 100));
    desk.write("audio/right.wav", steady_wav(0, 0.5, 100));
    desk.play_at_full_volume(R"(scene a { music "left" ; sound "right" loop=on channel="sky" ; "One."
        channel_volume "music" 0 ; channel_volume "music" 0.5 fade=400 ease="in" ; "Two."
        channel_volume "sky" 0.25 fade=900000 ; channel_volume "sound" 0 ; "Three." ; choice { "Four." { } } })");
    desk.settle();
    desk.mark();
    desk.next();
    desk.sleep(0.55);
    const Samples rise = stretch(desk.samples(), 0, [](float left, float) { return left < 0.25; });
    REQUIRE(rise.size() > 19000);
    CHECK(rise[rise.size() - 9600] == Approx(0.25 * apply(Ease::in, 0.5)).margin(0.001));
    desk.next();
    CHECK(desk.level().second > 0.45);
    desk.press("space Prior");
    CHECK(desk.level() == std::pair(0.25F, 0.125F));
    desk.press("Prior Prior");
    CHECK(desk.level() == std::pair(0.5F, 0.5F));
    desk.press("Tab");
    CHECK(desk.level() == std::pair(0.25F, 0.125F));
}

TEST_CASE("a queue plays each track in turn with no gap, and play-once music can be played again", "[sound]") {
    ListeningDesk desk;
    desk.write("audio/a.wav", steady_wav(0.125, 0, 30001));
    desk.write("audio/b.wav", steady_wav(0.5, 0, 30002));
    desk.write("audio/c.wav", steady_wav(0.375, 0, 1003));
    desk.play_at_full_volume(R"(scene a { "Ready."
        music "a" loop=off ; queue_music "b" volume=0.5 loop=off ; queue_music "gone" ; queue_music "c" loop=off ; "One."
        music "c" loop=off ; "Two." ; music "c" loop=off ; "Three." ; queue_music "c" loop=off ; "Four." })");
    desk.next();
    Samples expected(30001, 0.125);
    expected.insert(expected.end(), 30002, 0.25);
    const Samples heard = stretch(desk.samples(1.8), 0, sounds);
    REQUIRE(heard.size() > expected.size());
    CHECK(std::equal(expected.begin(), expected.end(), heard.begin()));
    CHECK(std::count(heard.begin(), heard.end(), 0.375) == 1003);
    CHECK(desk.shell().reported().contains("audio/gone is missing"));
    for (int turn = 0; turn < 3; ++turn) {
        desk.mark();
        desk.next();
        CHECK(stretch(desk.samples(0.2), 0, sounds) == Samples(1003, 0.375));
    }
}

TEST_CASE("a queued track waits for the loop's end, but not after a load", "[sound]") {
    ListeningDesk desk;
    Samples verse;
    for (int at = 0; at < 30000; ++at) verse.push_back(static_cast<float>(at + 1) / 32768);
    desk.write("audio/verse.wav", wav_of(verse, sdl::kSampleRate, 1));
    desk.write("audio/chorus.wav", steady_wav(-0.5, 0, 100));
    desk.play_at_full_volume(R"(scene a { "Ready." ; music "verse" loop_start=5000 loop_end=20000 ; "One."
        queue_music "chorus" ; "Two." })");
    desk.next();
    desk.sleep(0.5);
    desk.next();
    Samples heard = stretch(desk.samples(0.6), 0, sounds);
    heard.erase(std::find(heard.begin(), heard.end(), -0.5), heard.end());
    Samples expected(verse.begin(), verse.begin() + 20000);
    while (expected.size() < heard.size()) expected.insert(expected.end(), verse.begin() + 5000, verse.begin() + 20000);
    CHECK(largest_difference(heard, expected) == 0);
    CHECK(desk.level().first == -0.5);

    desk.press("F5 Prior");
    CHECK(desk.level().first > 0);
    desk.press("Prior");
    desk.mark();
    desk.press("F9");
    const Samples loaded = stretch(desk.samples(0.2), 0, sounds);
    CHECK(!loaded.empty());
    CHECK(std::count(loaded.begin(), loaded.end(), -0.5) == std::ssize(loaded));
}

TEST_CASE("a looping sound keeps to its tags, and is read again when its file changes", "[sound]") {
    ListeningDesk desk;
    desk.write("whole.wav", wav_of({{400, 0.25}, {600, 0.25}}));
    encode(desk.folder() / "whole.wav", desk.folder() / "audio/a.opus", {"LOOPSTART=14400"});
    desk.play(R"(scene a { sound "a" loop=on ; pause })");
    CHECK(desk.heard(400, 0.5) > kLoud);
    desk.mark();
    CHECK(desk.heard(600, 0.7) > kLoud);
    CHECK(desk.heard(400, 0) < kSilent);
    encode(desk.folder() / "audio/1000.wav", desk.folder() / "audio/a.opus");
    desk.shell().reload_assets();
    desk.settle();
    CHECK(desk.heard(1000) > kLoud);
}

TEST_CASE("no sound device is no error, and no wait", "[sound]") {
    ListeningDesk desk;
    SDL_setenv("SDL_AUDIODRIVER", "none-such", 1);
    desk.play(R"(scene a { music "400" fade=50 ; "One." voice="600"
        choice "Two." { "Go" { } } })");
    desk.shell().settings().auto_speed = 1;
    desk.press("a");
    CHECK(desk.line() == "Two.");
    CHECK(desk.shell().reported().empty());
}

TEST_CASE("music ducks under a voice, each character has a volume, and typing is heard", "[sound]") {
    ListeningDesk desk;
    desk.typewriter = true;
    desk.write("audio/long.wav", wav_of({{600, 20}}));
    desk.play_at_full_volume(R"(character anna "Anna"
        character ben "Ben" typing="1000"
        scene a { music "400"
        pause
        anna "" voice="long"
        anna "" voice="long"
        ben "A line that takes a while to type." })");
    const double music = desk.heard(400, 0.6);
    desk.next();
    desk.heard(400, 0.3);
    desk.mark();
    CHECK(desk.heard(400) == Approx(music / 2).epsilon(0.05));
    const double voice = desk.heard(600);
    CHECK(desk.heard(1000) < kSilent);
    desk.shell().settings().voices["anna"] = 0.25;
    desk.game().advance();
    desk.next("shift");
    desk.mark();
    CHECK(desk.heard(600) == Approx(voice / 4).epsilon(0.05));
    desk.game().advance();
    CHECK(desk.heard(1000, 1) > kLoud);
    desk.press("Escape");
    desk.click("Settings");
    CHECK(desk.offers("Anna"));
    CHECK_FALSE(desk.offers("Ben"));
}

TEST_CASE("a video's sound is heard, in Opus or Vorbis", "[sound]") {
    ListeningDesk desk;
    desk.write("video/clip.webm", "");
    run_tool({"ffmpeg", "-y", "-f", "lavfi", "-i", "color=red:64x36:10:3", "-stream_loop", "5", "-i",
              desk.folder() / "audio/600.wav", "-c:v", "libvpx", "-c:a", GENERATE("libopus", "libvorbis"),
              desk.folder() / "video/clip.webm"});
    desk.play_at_full_volume(R"(scene a { video "clip" ms=60000; pause })");
    CHECK(desk.heard(600, 0.6) == Approx(0.366).epsilon(0.1));
    desk.press("space");
    desk.mark();
    CHECK(desk.heard(600) < kSilent);
}

}  // namespace ssf::testing
