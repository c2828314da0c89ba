// Files from real encoders, held to what those encoders' own decoders make of them. No window or device is needed.

#include <catch2/catch.hpp>
#include <numbers>
#include <random>

#include "compiler/base/file_kind.h"
#include "compiler/base/files.h"
#include "runtime/sdl/sound/playback.h"
#include "tests/screens/recordings.h"

namespace ssf::testing {
namespace {

// Rounding to 16 bits, twice. A slip of one sample in a sweep is over 0.02.
constexpr double kRounding = 0.0002;

class Studio {
public:
    std::filesystem::path path(const std::string& name) const { return scratch_.path() / name; }

    void record(const std::string& name, const Samples& values, int rate, int channels,
                const std::vector<std::string>& tags = {}) const {
        write_if_changed(path("master.wav"), wav_of(values, rate, channels));
        encode(path("master.wav"), path(name), tags);
    }

    std::shared_ptr<sdl::SoundFile> open(const std::string& name) const {
        return std::make_shared<sdl::SoundFile>(
            sdl::open_decoder(sdl::Stream(SDL_RWFromFile(path(name).c_str(), "rb")), name));
    }

    // At the file's own rate.
    Samples read(const std::string& name, std::size_t most, bool loops = false, LoopPoints points = {}) const {
        const auto file = open(name);
        file->set_loop(loops, points);
        Samples all;
        for (auto run = file->next(false); !run.empty() && all.size() < 2 * most; run = file->next(false))
            all.insert(all.end(), run.begin(), run.end());
        all.resize(std::min(all.size(), 2 * most));
        return all;
    }

    // At the device's rate.
    Samples play(const std::vector<MusicTrack>& tracks, std::size_t count, double pitch = 1) const {
        sdl::Playback playback(tracks[0], {{}, {}, 0, pitch}, 0);
        if (tracks.size() > 1) playback.set_next(&tracks[1]);
        for (const auto& reel : playback.reels()) {
            if (reel) (reel->file = open(reel->track.audio))->set_loop(reel->track.loops, reel->track.loop_points);
        }
        Samples out(2 * count);
        playback.mix(out, 1, sdl::Ramp(1));
        return out;
    }

private:
    ScratchFolder scratch_;
};

Samples unrolled(const Samples& whole, std::ptrdiff_t start, std::ptrdiff_t end, std::size_t count) {
    Samples all(whole.begin(), whole.begin() + 2 * end);
    while (all.size() < 2 * count) all.insert(all.end(), whole.begin() + 2 * start, whole.begin() + 2 * end);
    all.resize(2 * count);
    return all;
}

// A lossy decoder that comes to a place by seeking has had less of a run-up.
double seek_tolerance(const std::string& name) { return name.ends_with(".opus") ? 0.002 : kRounding; }

}  // namespace

TEST_CASE("every format decodes to the samples that went in, and no more", "[decoding]") {
    const std::string name = GENERATE("a.wav", "a.aiff", "a.flac", "a.ogg", "a.opus", "a.mp3");
    const auto [rate, channels] = GENERATE(std::pair(44100, 2), std::pair(22050, 1), std::pair(32000, 1));
    CAPTURE(name, rate, channels);
    const Studio studio;
    const int count = rate / 2;
    studio.record(name, sweep(count, rate, channels), rate, channels);
    const Samples ours = studio.read(name, 1'000'000);
    CHECK(std::ssize(ours) == 2 * (name == "a.opus" ? 24000 : count));
    CHECK(largest_difference(ours, decode_elsewhere(studio.path(name), channels)) < kRounding);
}

TEST_CASE("every encoding of WAV and AIFF plays and loops", "[decoding]") {
    using Case = std::pair<std::string, Invocation>;
    auto [name, command] =
        GENERATE(Case{"a.wav", {"-b", "8"}}, Case{"a.wav", {"-b", "24"}}, Case{"a.wav", {"-b", "32"}},
                 Case{"a.wav", {"-e", "float", "-b", "32"}}, Case{"a.wav", {"-e", "float", "-b", "64"}},
                 Case{"a.wav", {"-e", "a-law"}}, Case{"a.wav", {"-e", "mu-law"}}, Case{"a.wav", {"-e", "ms-adpcm"}},
                 Case{"a.wav", {"-e", "ima-adpcm"}}, Case{"a.aiff", {"-b", "8"}}, Case{"a.aiff", {"-b", "24"}},
                 Case{"a.aifc", {"-e", "float", "-b", "32"}}, Case{"a.aifc", {"-e", "float", "-b", "64"}});
    CAPTURE(name, command);
    const Studio studio;
    studio.record("b.wav", sweep(40001, 37000, 2), 37000, 2);
    command.insert(command.begin(), {"sox", "-D", studio.path("b.wav")});
    command.push_back(studio.path(name));
    run_tool(command);
    CHECK(studio.open(name)->rate() == 37000);
    CHECK(kind_of_file(studio.path(name)).medium == Medium::sound);
    const Samples expected = unrolled(decode_elsewhere(studio.path(name), 2), 1237, 39001, 45000);
    // Decoders of ADPCM round in different ways.
    CHECK(largest_difference(studio.read(name, 45000, true, {1237, 39001}), expected) <
          (command[4].ends_with("adpcm") ? 0.004 : kRounding));
}

TEST_CASE("the script's loop points are exact in every format", "[decoding]") {
    const std::string name = GENERATE("a.wav", "a.flac", "a.ogg", "a.opus", "a.mp3");
    CAPTURE(name);
    const Studio studio;
    const int rate = name == "a.opus" ? 48000 : 44100;
    studio.record(name, sweep(90000, rate, 2), rate, 2);
    const Samples whole = decode_elsewhere(studio.path(name), 2);
    // Long enough to need a seek; short enough to be held; to the end; and all of it.
    for (const auto& [start, end] : {std::pair(45007, 85003), {1001, 1100}, {50001, 90000}, {0, 90000}}) {
        CAPTURE(start, end);
        const std::size_t count = 2 * end - start + 3000;
        const LoopPoints points{start, end == 90000 ? LoopPoints::kFromFile : end};
        CHECK(largest_difference(studio.read(name, count, true, points), unrolled(whole, start, end, count)) <
              seek_tolerance(name));
    }
}

TEST_CASE("a file's loop tags are exact, however they are written", "[decoding]") {
    struct Case {
        std::vector<std::string> tags;
        std::ptrdiff_t start, end;
    };
    const std::string name = GENERATE("a.ogg", "a.opus", "a.flac");
    const Case one = GENERATE(Case{{"LOOPSTART=4801"}, 4801, 12000}, Case{{"LOOPEND=7001"}, 0, 7001},
                              Case{{"LOOPSTART=4801", "LOOPLENGTH=3000"}, 4801, 7801},
                              Case{{"loop_end= 9001 ", "Loop-Start=0:00.1"}, 4800, 9001},
                              Case{{"LOOPSTART=100", "LOOPEND=99999"}, 100, 12000},
                              Case{{"LOOPSTART=soon", "LOOPLENGTH=0"}, 0, 12000});
    CAPTURE(name, one.tags);
    const Studio studio;
    studio.record(name, sweep(12000, 48000, 1), 48000, 1, one.tags);
    const Samples whole = decode_elsewhere(studio.path(name), 1);
    CHECK(largest_difference(studio.read(name, 26000, true), unrolled(whole, one.start, one.end, 26000)) <
          seek_tolerance(name));
    // Played once, it has no loop; and the script has the last word.
    CHECK(studio.read(name, 26000).size() == 2 * 12000);
    CHECK(largest_difference(studio.read(name, 13000, true, {5, 0}), unrolled(whole, 5, 12000, 13000)) <
          seek_tolerance(name));
}

TEST_CASE("a WAV's sampler loop is kept", "[decoding]") {
    const Studio studio;
    const Samples whole = sweep(3000, 48000, 2);
    const std::array<std::int32_t, 16> chunk = {60, 0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, 1000, 1999, 0, 0};
    write_if_changed(studio.path("a.wav"), wav_of(whole, 48000, 2) + "smpl" +
                                               std::string(reinterpret_cast<const char*>(chunk.data()), sizeof chunk));
    CHECK(largest_difference(studio.read("a.wav", 5000, true), unrolled(whole, 1000, 2000, 5000)) == 0);
}

TEST_CASE("a loop that starts past the end repeats the whole file", "[decoding]") {
    const std::string name = GENERATE("a.ogg", "a.mp3");
    const Studio studio;
    studio.record(name, sweep(6000, 44100, 2), 44100, 2);
    CHECK(!studio.open(name)->set_loop(true, {500, 400}));
    CHECK(largest_difference(studio.read(name, 13000, true, {70000, 0}),
                             unrolled(decode_elsewhere(studio.path(name), 2), 0, 6000, 13000)) < kRounding);
}

TEST_CASE("no seam or drift comes of another rate or pitch", "[decoding]") {
    const auto [rate, pitch] = GENERATE(std::pair(44100, 1.0), std::pair(11025, 1.0), std::pair(96000, 1.0),
                                        std::pair(37823, 1.0), std::pair(48000, 0.75), std::pair(44100, 2.0));
    CAPTURE(rate, pitch);
    // An intro that is no whole number of cycles, then a loop that is.
    constexpr int kCycle = 50, kIntro = 1234, kLoop = 40 * kCycle;
    const auto wave = [](double at) { return static_cast<float>(0.5 * std::sin(2 * std::numbers::pi * at / kCycle)); };
    Samples intro, loop;
    for (int at = 0; at < kIntro + kLoop; ++at) (at < kIntro ? intro : loop).push_back(wave(at));
    const Studio studio;
    studio.record("intro.wav", intro, rate, 1);
    studio.record("loop.wav", loop, rate, 1);
    const Samples heard = studio.play({{"intro.wav", 1, false}, {"loop.wav"}}, 48000, pitch);
    // The very start is an edge.
    Samples expected(heard.begin(), heard.begin() + 2 * 400);
    for (int at = 400; at < 48000; ++at) expected.insert(expected.end(), 2, wave(at * pitch * rate / 48000));
    CHECK(largest_difference(heard, expected) < 0.001);

    const Samples once = studio.play({{"intro.wav", 1, false}}, 6000, pitch);
    const auto last = std::find_if(once.rbegin(), once.rend(), [](float value) { return value != 0; });
    CHECK(static_cast<double>(once.rend() - last) / 2 == Approx(kIntro * 48000 / (rate * pitch)).margin(1));
}

TEST_CASE("each speaker of a surround file goes to its own side", "[decoding]") {
    const std::string name = GENERATE("a.wav", "a.flac", "a.ogg", "a.opus");
    const Studio studio;
    Samples rear_right;
    for (const float value : sweep(9600, 48000, 1)) rear_right.insert(rear_right.end(), {0, 0, 0, 0, 0, value});
    studio.record(name, rear_right, 48000, 6);
    std::array<float, 2> loudest{};
    const Samples heard = studio.read(name, 9600);
    for (std::size_t at = 0; at < heard.size(); ++at) loudest[at % 2] = std::max(loudest[at % 2], heard[at]);
    CHECK(loudest[1] > 0.05);
    CHECK(loudest[1] > 1.5 * loudest[0]);
}

TEST_CASE("a tracker module plays and loops", "[decoding]") {
    // One pattern, whose first row plays one looping square wave.
    std::string module(1084 + 1024, '\0');
    module.replace(42, 8, std::string("\0\x10\0\x40\0\0\0\x10", 8));
    module[950] = 1;
    module.replace(1080, 12, std::string("M.K.\x01\xAC\x10\0\0\0\x0D\0", 12));
    const Studio studio;
    write_if_changed(studio.path("a.mod"), module + std::string(16, '\x40') + std::string(16, '\xC0'));
    CHECK(kind_of_file(studio.path("a.mod")).medium == Medium::sound);
    const std::size_t once = studio.read("a.mod", 100000).size();
    CHECK(once < 2 * 48000);
    const Samples looped = studio.read("a.mod", once, true);
    REQUIRE(looped.size() == 2 * once);
    CHECK(largest_difference({looped.begin() + static_cast<std::ptrdiff_t>(once), looped.end()}, {}) > 0.02);
}

TEST_CASE("check passes just the sounds that the player can open", "[decoding]") {
    const Studio studio;
    for (const char* name : {"a.wav", "a.aiff", "a.flac", "a.ogg", "a.opus", "a.mp3"}) {
        studio.record(name, sweep(8000, 48000, 2), 48000, 2);
    }
    run_tool({"sh", "-ec", R"(cd "$0"; lame --quiet --add-id3v2 --tt Rain --resample 22.05 a.wav tagged.mp3
        (head -c 700 /dev/zero; cat a.mp3) > padded.mp3; cp a.opus opus.wav; cp a.mp3 mp3.ogg
        flac -s --ogg a.wav -o flac.ogg; sox a.wav -r 8000 -c 1 -e gsm-full-rate gsm.wav; sox a.wav a.voc; sox a.wav a.caf
        : > empty.mp3; head -c 20 a.ogg > cut.ogg; head -c 5000 /dev/zero > blank.mp3)",
              studio.path("")});
    for (const auto& entry : std::filesystem::directory_iterator(studio.path(""))) {
        const std::string name = entry.path().filename().string();
        const FileKind kind = kind_of_file(entry.path());
        INFO(name << " is " << kind.what);
        CHECK((kind.medium == Medium::sound) == studio.open(name)->readable());
    }
}

TEST_CASE("a damaged file is refused or plays what it has, and never hangs", "[decoding]") {
    const std::string name = GENERATE("a.wav", "a.aiff", "a.flac", "a.ogg", "a.opus", "a.mp3");
    CAPTURE(name);
    const Studio studio;
    studio.record(name, sweep(8000, 48000, 2), 48000, 2);
    const std::string whole = read_file(studio.path(name));
    for (const std::string& bytes : {std::string(), whole.substr(0, 20), std::string(5000, 'x')}) {
        write_if_changed(studio.path(name), bytes);
        CHECK(!studio.open(name)->readable());
    }
    std::mt19937 random(1);
    for (int round = 0; round < 30; ++round) {
        std::string bytes = whole.substr(0, whole.size() - random() % (whole.size() / 2));
        for (int hit = 0; hit < 3; ++hit)
            bytes[random() % (hit == 0 ? 60 : bytes.size())] = static_cast<char>(random());
        write_if_changed(studio.path(name), bytes);
        // Whatever can be played once can go round.
        const bool has_sound = !studio.read(name, 10).empty();
        const Samples looped = studio.read(name, 10000, true, {100, 0});
        CHECK(looped.empty() == !has_sound);
    }
}

}  // namespace ssf::testing
