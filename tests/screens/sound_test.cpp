// What is heard is read from the file that SDL's disk driver writes in place of a device.

#include <catch2/catch.hpp>
#include <complex>
#include <cstring>
#include <numbers>

#include "tests/screens/desk.h"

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
    std::string samples;
    const auto put = [](std::string& out, auto number) {
        out.append(reinterpret_cast<const char*>(&number), sizeof number);
    };
    for (const Tone& tone : tones) {
        for (int i = 0; i < tone.seconds * kRate; ++i) {
            put(samples, static_cast<std::int16_t>(12000 * std::sin(2 * std::numbers::pi * tone.hertz * i / kRate)));
        }
    }
    std::string wav = "RIFF";
    put(wav, static_cast<std::uint32_t>(36 + samples.size()));
    wav += "WAVEfmt ";
    for (const std::uint32_t word : {16, 0x00010001, kRate, 2 * kRate, 0x00100002}) put(wav, word);
    wav += "data";
    put(wav, static_cast<std::uint32_t>(samples.size()));
    return wav + samples;
}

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
    REQUIRE(run_program({"oggenc", file("400.wav"), "-o", file("a.ogg")}).status == 0);
    REQUIRE(run_program({"opusenc", file("600.wav"), file("b.opus")}).status == 0);
    REQUIRE(run_program({"lame", file("1000.wav"), file("c.mp3")}).status == 0);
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
    REQUIRE(run_program({"oggenc", "-c", "LOOPSTART=4800", "-c", "LOOPEND=8000", desk.folder() / "whole.wav", "-o",
                         desk.folder() / "audio/a.ogg"})
                .status == 0);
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

}  // namespace ssf::testing
