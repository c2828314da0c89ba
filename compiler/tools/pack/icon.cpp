#include "compiler/tools/pack/icon.h"

#include <fmt/core.h>
#include <stb/stb_image.h>
#include <stb/stb_image_resize.h>
#include <stb/stb_image_write.h>
#include <webp/decode.h>

#include <algorithm>
#include <memory>
#include <stdexcept>

#include "compiler/base/files.h"

namespace ssf::pack {
namespace {

constexpr int kChannels = 4, kAlpha = 3;

struct Picture {
    int width = 0, height = 0;
    std::unique_ptr<unsigned char, void (*)(void*)> pixels{nullptr, nullptr};
};

Picture read_picture(const std::filesystem::path& file) {
    const std::string bytes = read_file(file);
    const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
    Picture picture;
    if (bytes.starts_with("RIFF")) {
        picture.pixels = {WebPDecodeRGBA(data, bytes.size(), &picture.width, &picture.height), WebPFree};
    } else {
        picture.pixels = {stbi_load_from_memory(data, static_cast<int>(bytes.size()), &picture.width, &picture.height,
                                                nullptr, kChannels),
                          stbi_image_free};
    }
    if (picture.pixels) return picture;
    throw std::runtime_error(fmt::format("cannot make an icon of `{}`; save it again as a PNG", file.string()));
}

std::string square_png(const Picture& picture, int size) {
    const int longest = std::max(picture.width, picture.height);
    const int width = std::max(1, picture.width * size / longest),
              height = std::max(1, picture.height * size / longest);
    const int row = size * kChannels;
    std::vector<unsigned char> square(static_cast<std::size_t>(row) * static_cast<std::size_t>(size));
    const int corner = (size - height) / 2 * row + (size - width) / 2 * kChannels;
    stbir_resize_uint8_srgb(picture.pixels.get(), picture.width, picture.height, 0, square.data() + corner, width,
                            height, row, kChannels, kAlpha, 0);
    std::string png;
    const auto keep = [](void* out, void* bytes, int count) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(bytes), static_cast<std::size_t>(count));
    };
    stbi_write_png_to_func(keep, &png, size, size, kChannels, square.data(), row);
    return png;
}

}  // namespace

std::vector<std::string> square_icons(const std::filesystem::path& picture, std::span<const int> sizes) {
    const Picture whole = read_picture(picture);
    std::vector<std::string> icons;
    for (const int size : sizes) icons.push_back(square_png(whole, size));
    return icons;
}

}  // namespace ssf::pack
