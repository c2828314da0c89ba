// SDL_image decodes with libpng and libjpeg on Linux, and with stb_image elsewhere. What the first two give it, it
// sometimes mislabels; each repair here is triggered by a surface that stb_image never makes.

#include "runtime/sdl/media/picture_files.h"

#include <SDL_image.h>
#include <webp/demux.h>

#include <algorithm>

#include "runtime/sdl/media/exif.h"
#include "runtime/sdl/media/pixels.h"

namespace ssf::sdl {
namespace {

// `read` gives the Color of the bytes of one pixel.
template <class Read>
Surface reinterpreted(const SDL_Surface& raw, Uint32 format, const Read& read) {
    Surface result = make_surface(raw.w, raw.h, format);
    for (int y = 0; y < raw.h; ++y) {
        const Uint8* bytes = static_cast<const Uint8*>(raw.pixels) + static_cast<std::ptrdiff_t>(y) * raw.pitch;
        for (Uint32& pixel : row_of(*result, y)) {
            pixel = pixel_of(read(bytes));
            bytes += raw.format->BytesPerPixel;
        }
    }
    return result;
}

// A JPEG stores each ink as the light that it lets through. libjpeg has already turned YCCK into this.
Color color_of_inks(const Uint8* inks) {
    const auto under_black = [&](Uint8 light) { return static_cast<Uint8>((light * inks[3] + 127) / 255); };
    return {under_black(inks[0]), under_black(inks[1]), under_black(inks[2])};
}

// SDL_image keeps the high byte of each 16-bit sample, but the low byte of each of the clear colour's.
void repair_color_key(SDL_Surface& raw, std::string_view png) {
    constexpr std::size_t kDepthAt = 24;
    const std::size_t chunk = png.find(std::string_view("\0\0\0\6tRNS", 8));
    if (png[kDepthAt] != 16 || chunk == std::string_view::npos || chunk + 14 > png.size()) return;
    const auto high_byte = [&](std::size_t channel) { return static_cast<Uint8>(png[chunk + 8 + 2 * channel]); };
    SDL_SetColorKey(&raw, SDL_TRUE, SDL_MapRGB(raw.format, high_byte(0), high_byte(1), high_byte(2)));
}

Surface in_32_bits(SDL_Surface& raw, std::string_view file) {
    const bool is_png = file.starts_with("\x89PNG");
    if (file.starts_with("\xFF\xD8") && raw.format->BytesPerPixel == 4) {
        return reinterpreted(raw, SDL_PIXELFORMAT_RGB888, color_of_inks);
    }
    // Grey with a clear shade comes as grey and alpha, labelled as RGB565.
    if (is_png && raw.format->BytesPerPixel == 2) {
        return reinterpreted(raw, SDL_PIXELFORMAT_ARGB8888, [](const Uint8* p) {
            return Color{p[0], p[0], p[0], p[1]};
        });
    }
    const bool keyed = SDL_HasColorKey(&raw) == SDL_TRUE;
    if (is_png && keyed) repair_color_key(raw, file);
    const bool has_alpha = raw.format->Amask != 0 || raw.format->palette != nullptr || keyed;
    return Surface(SDL_ConvertSurfaceFormat(&raw, has_alpha ? SDL_PIXELFORMAT_ARGB8888 : SDL_PIXELFORMAT_RGB888, 0));
}

// What is still to be done to the decoded pixels.
int pending_orientation(std::string_view file) {
    const int recorded = recorded_orientation(file);
    if (!file.starts_with("II") && !file.starts_with("MM")) return recorded;
    // libtiff mirrors as it reads, but never exchanges rows and columns.
    return recorded <= 4 ? 1 : recorded % 2 == 1 ? 5 : 7;
}

Surface turned_upright(const SDL_Surface& stored, int orientation) {
    const bool sideways = orientation >= 5;
    const bool from_right = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    const bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    Surface result =
        make_surface(sideways ? stored.h : stored.w, sideways ? stored.w : stored.h, stored.format->format);
    const std::ptrdiff_t stride = stored.pitch / 4;
    const std::ptrdiff_t across = from_right ? -1 : 1;
    const std::ptrdiff_t down = from_bottom ? -stride : stride;
    const Uint32* corner = row_of(stored, from_bottom ? stored.h - 1 : 0).data() + (from_right ? stored.w - 1 : 0);
    for (int y = 0; y < result->h; ++y) {
        const Uint32* from = corner + y * (sideways ? across : down);
        Uint32* to = row_of(*result, y).data();
        for (int x = 0; x < result->w; ++x) to[x] = from[x * (sideways ? down : across)];
    }
    return result;
}

bool is_opaque(const SDL_Surface& surface) {
    Uint32 common = kAlphaBits;
    for (int y = 0; y < surface.h && common == kAlphaBits; ++y) {
        for (const Uint32 pixel : row_of(surface, y)) common &= pixel;
    }
    return common == kAlphaBits;
}

Surface finished(Surface picture) {
    if (picture->format->Amask == 0) return picture;
    if (is_opaque(*picture)) return Surface(SDL_ConvertSurfaceFormat(picture.get(), SDL_PIXELFORMAT_RGB888, 0));
    bleed_edges(*picture);
    return picture;
}

}  // namespace

bool decode_animation(std::string_view bytes, const std::function<bool(Surface, std::int64_t end_ms)>& take) {
    const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
    WebPBitstreamFeatures features{};
    if (WebPGetFeatures(data.bytes, data.size, &features) != VP8_STATUS_OK || features.has_animation == 0) return false;
    const Handle<WebPAnimDecoder, WebPAnimDecoderDelete> decoder(WebPAnimDecoderNew(&data, nullptr));
    std::uint8_t* pixels = nullptr;
    for (int end_ms = 0; decoder && WebPAnimDecoderGetNext(decoder.get(), &pixels, &end_ms) != 0;) {
        Surface frame = make_surface(features.width, features.height);
        SDL_ConvertPixels(frame->w, frame->h, SDL_PIXELFORMAT_RGBA32, pixels, 4 * frame->w, frame->format->format,
                          frame->pixels, frame->pitch);
        if (!take(finished(std::move(frame)), end_ms)) break;
    }
    return true;
}

Surface decode_picture(std::string_view bytes) {
    Surface picture;
    if (decode_animation(bytes, [&](Surface first, std::int64_t) { return picture = std::move(first), false; }))
        return picture;
    picture.reset(IMG_Load_RW(SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size())), 1));
    if (picture) picture = in_32_bits(*picture, bytes);
    if (!picture) return {};
    if (const int orientation = pending_orientation(bytes); orientation != 1) {
        picture = turned_upright(*picture, orientation);
    }
    return finished(std::move(picture));
}

std::string encode_jpeg(SDL_Surface& surface) {
    // Room for the header, and for noise that does not compress.
    std::string bytes(static_cast<std::size_t>(surface.pitch) * static_cast<std::size_t>(surface.h) + 4096, '\0');
    const Stream stream(SDL_RWFromMem(bytes.data(), static_cast<int>(bytes.size())));
    if (IMG_SaveJPG_RW(&surface, stream.get(), 0, 88) != 0) return {};
    return bytes.substr(0, static_cast<std::size_t>(SDL_RWtell(stream.get())));
}

}  // namespace ssf::sdl
