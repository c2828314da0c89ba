// Tracker modules: MOD, S3M, XM, IT and their like.

#include <libmodplug/modplug.h>

#include <array>
#include <mutex>

#include "runtime/sdl/sound/decoder.h"

namespace ssf::sdl {
namespace {

class ModuleDecoder : public Decoder {
public:
    bool open(Stream file) {
        const std::string bytes = read_bytes(*file, static_cast<std::size_t>(SDL_RWsize(file.get())));
        const std::lock_guard lock(library());
        ModPlug_Settings settings{};
        ModPlug_GetSettings(&settings);
        settings.mFlags = MODPLUG_ENABLE_OVERSAMPLING;
        settings.mResamplingMode = MODPLUG_RESAMPLE_FIR;
        settings.mFrequency = rate = 48000;
        settings.mChannels = 2;
        settings.mBits = 16;
        settings.mLoopCount = 0;
        ModPlug_SetSettings(&settings);
        module_.reset(ModPlug_Load(bytes.data(), static_cast<int>(bytes.size())));
        // Half of the most, which would clip.
        if (module_) ModPlug_SetMasterVolume(module_.get(), 256);
        return module_ != nullptr;
    }

    bool read(Stereo& out) override {
        std::array<std::int16_t, 2048> values;
        const std::lock_guard lock(library());
        const auto bytes = static_cast<std::size_t>(ModPlug_Read(module_.get(), values.data(), sizeof values));
        for (const float value : std::span(values).first(bytes / 2)) out.push_back(value / 32768);
        return bytes > 0;
    }

    // Only to the nearest row of the score.
    std::optional<std::int64_t> seek(std::int64_t sample) override {
        const std::lock_guard lock(library());
        const std::int64_t ms = sample / (rate / 1000);
        if (ms > ModPlug_GetLength(module_.get())) return {};
        ModPlug_Seek(module_.get(), static_cast<int>(ms));
        return sample;
    }

private:
    // The library keeps its settings and its mixing buffers in globals.
    static std::mutex& library() {
        static std::mutex mutex;
        return mutex;
    }

    Handle<ModPlugFile, ModPlug_Unload> module_;
};

}  // namespace

std::unique_ptr<Decoder> open_module(Stream file) { return try_decoder<ModuleDecoder>(std::move(file)); }

}  // namespace ssf::sdl
