// MP3 through the system's libmpg123. It is LGPL, so a static build takes mp3_dr_libs.cpp instead.

#include <mpg123.h>

#include <array>

#include "runtime/sdl/sound/decoder.h"

namespace ssf::sdl {
namespace {

class Mpg123Decoder : public Decoder {
public:
    bool open(Stream file) {
        file_ = std::move(file);
        mpeg_.reset(mpg123_new(nullptr, nullptr));
        if (!mpeg_) return false;
        // Gapless leaves out the silence that the encoder added at each end.
        mpg123_param(mpeg_.get(), MPG123_ADD_FLAGS,
                     MPG123_QUIET | MPG123_GAPLESS | MPG123_FORCE_FLOAT | MPG123_FORCE_STEREO | MPG123_SKIP_ID3V2, 0);
        // A frame may keep its bits in those before it, which at a low bit rate are many.
        mpg123_param(mpeg_.get(), MPG123_PREFRAMES, 32, 0);
        const auto read = [](void* from, void* into, std::size_t count) {
            return static_cast<ssize_t>(SDL_RWread(static_cast<SDL_RWops*>(from), into, 1, count));
        };
        const auto seek = [](void* from, off_t offset, int whence) {
            return static_cast<off_t>(SDL_RWseek(static_cast<SDL_RWops*>(from), offset, whence));
        };
        mpg123_replace_reader_handle(mpeg_.get(), read, seek, nullptr);
        SDL_RWseek(file_.get(), 0, RW_SEEK_SET);
        return mpg123_open_handle(mpeg_.get(), file_.get()) == MPG123_OK && read_rate();
    }

    bool read(Stereo& out) override {
        std::array<float, 2304> values;
        std::size_t bytes = 0;
        const int status = mpg123_read(mpeg_.get(), values.data(), sizeof values, &bytes);
        out.insert(out.end(), values.data(), values.data() + bytes / sizeof(float));
        return status == MPG123_NEW_FORMAT ? read_rate() : bytes > 0;
    }

    std::optional<std::int64_t> seek(std::int64_t sample) override {
        const off_t reached = mpg123_seek(mpeg_.get(), static_cast<off_t>(sample), SEEK_SET);
        return reached == sample ? std::optional(sample) : std::nullopt;
    }

private:
    bool read_rate() {
        long found = 0;
        int channels = 0, encoding = 0;
        const int status = mpg123_getformat(mpeg_.get(), &found, &channels, &encoding);
        rate = static_cast<int>(found);
        return status == MPG123_OK && encoding == MPG123_ENC_FLOAT_32;
    }

    Stream file_;
    Handle<mpg123_handle, mpg123_delete> mpeg_;
};

}  // namespace

std::unique_ptr<Decoder> open_mp3(Stream file) { return try_decoder<Mpg123Decoder>(std::move(file)); }

}  // namespace ssf::sdl
