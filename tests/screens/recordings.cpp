#include "tests/screens/recordings.h"

#include <cmath>
#include <cstring>
#include <numbers>
#include <stdexcept>

#include "compiler/base/files.h"

namespace ssf::testing {

std::string wav_of(const Samples& values, int rate, int channels) {
    std::string wav = "RIFF";
    const auto put = [&](auto number) { wav.append(reinterpret_cast<const char*>(&number), sizeof number); };
    const auto size = static_cast<int>(2 * values.size());
    put(36 + size);
    wav += "WAVEfmt ";
    for (const int word : {16, 1 + 0x10000 * channels, rate, 2 * channels * rate, 0x100000 + 2 * channels}) put(word);
    wav += "data";
    put(size);
    for (const float value : values) put(static_cast<std::int16_t>(std::lround(value * 32768)));
    return wav;
}

Samples samples_of(std::string_view bytes) {
    std::vector<std::int16_t> words(bytes.size() / 2);
    if (!words.empty()) std::memcpy(words.data(), bytes.data(), 2 * words.size());
    Samples values(words.begin(), words.end());
    for (float& value : values) value /= 32768;
    return values;
}

Samples sweep(int count, int rate, int channels) {
    Samples values;
    for (int at = 0; at < count; ++at) {
        for (int channel = 0; channel < channels; ++channel) {
            const double turns = (1 + channel) * (500.0 + 300.0 * at / count) * at / rate;
            values.push_back(static_cast<float>(std::round(12000 * std::sin(2 * std::numbers::pi * turns)) / 32768));
        }
    }
    return values;
}

void run_tool(const Invocation& command) {
    const Finished done = run_program(command);
    if (done.status != 0) throw std::runtime_error(command[0] + " failed: " + done.output);
}

void encode(const std::filesystem::path& wav, const std::filesystem::path& to, const std::vector<std::string>& tags) {
    const std::string kind = to.extension();
    Invocation command = kind == ".ogg"    ? Invocation{"oggenc", wav, "-o", to}
                         : kind == ".opus" ? Invocation{"opusenc", "--comp", "0", wav, to}
                         : kind == ".flac" ? Invocation{"flac", "-f", "--channel-map=none", wav, "-o", to}
                         : kind == ".mp3"  ? Invocation{"lame", "-V", "2", "--tt", "A title", "--add-id3v2", wav, to}
                                           : Invocation{"sox", wav, to};
    for (const std::string& tag : tags)
        command.insert(command.begin() + 1, {kind == ".flac" ? "-T" : "--comment", tag});
    run_tool(command);
}

Samples decode_elsewhere(const std::filesystem::path& file, int channels) {
    const std::string kind = file.extension(), raw = file.string() + ".raw";
    run_tool(kind == ".ogg"    ? Invocation{"oggdec", "-R", file, "-o", raw}
             : kind == ".opus" ? Invocation{"opusdec", "--rate", "48000", "--no-dither", file, raw}
             : kind == ".mp3"  ? Invocation{"lame", "--decode", "-t", file, raw}
                               : Invocation{"sox", "-D", file, "-b", "16", "-e", "signed", "-L", raw});
    Samples stereo;
    for (const float value : samples_of(read_file(raw))) stereo.insert(stereo.end(), channels == 1 ? 2 : 1, value);
    return stereo;
}

double largest_difference(const Samples& one, const Samples& other) {
    float largest = 0;
    for (std::size_t at = 0; at < std::max(one.size(), other.size()); ++at) {
        largest = std::max(largest, std::abs((at < one.size() ? one[at] : 0) - (at < other.size() ? other[at] : 0)));
    }
    return largest;
}

}  // namespace ssf::testing
