#include "runtime/sdl/video/frame_decoder.h"

#include <vpx/vp8dx.h>

#include <mutex>

#include "runtime/sdl/media/pixels.h"

namespace ssf::sdl {

FrameDecoder::FrameDecoder(Stream file) : file_(std::move(file)), demuxer_(file_of(*file_)) {
    const std::optional<video::Track>& track = demuxer_.picture();
    if (!track || (track->codec != video::Codec::vp8 && track->codec != video::Codec::vp9)) return;
    vpx_codec_iface_t* kind = track->codec == video::Codec::vp8 ? vpx_codec_vp8_dx() : vpx_codec_vp9_dx();
    if (vpx_codec_dec_init(&codec_, kind, nullptr, 0) == VPX_CODEC_OK) track_ = track->number;
}

FrameDecoder::~FrameDecoder() {
    if (track_ != 0) vpx_codec_destroy(&codec_);
}

std::optional<std::int64_t> FrameDecoder::step() {
    while (const std::optional<video::Packet> packet = track_ != 0 ? demuxer_.next(track_) : std::nullopt) {
        const auto size = static_cast<unsigned>(packet->bytes.size());
        damaged_ = vpx_codec_decode(&codec_, packet->bytes.data(), size, nullptr, 0) != VPX_CODEC_OK || damaged_;
        vpx_codec_iter_t cursor = nullptr;
        const vpx_image_t* frame = vpx_codec_get_frame(&codec_, &cursor);
        if (frame == nullptr || frame->fmt != VPX_IMG_FMT_I420) continue;
        size_ = {static_cast<int>(frame->d_w), static_cast<int>(frame->d_h)};
        colors_ = frame->range == VPX_CR_FULL_RANGE ? SDL_YUV_CONVERSION_JPEG
                  : frame->cs == VPX_CS_BT_709      ? SDL_YUV_CONVERSION_BT709
                                                    : SDL_YUV_CONVERSION_BT601;
        planes_.clear();
        for (const int plane : {VPX_PLANE_Y, VPX_PLANE_U, VPX_PLANE_V}) {
            const auto share = [&](int length) { return plane == VPX_PLANE_Y ? length : (length + 1) / 2; };
            const std::uint8_t* row = frame->planes[plane];
            for (int y = 0; y < share(size_.y); ++y, row += frame->stride[plane])
                planes_.insert(planes_.end(), row, row + share(size_.x));
        }
        return packet->ms;
    }
    return {};
}

Surface FrameDecoder::pixels() {
    // SDL has one mode for all threads.
    static std::mutex converting;
    Surface surface = make_surface(size_.x, size_.y, SDL_PIXELFORMAT_RGB888);
    const std::lock_guard held(converting);
    SDL_SetYUVConversionMode(colors_);
    SDL_ConvertPixels(size_.x, size_.y, SDL_PIXELFORMAT_IYUV, planes_.data(), size_.x, surface->format->format,
                      surface->pixels, surface->pitch);
    return surface;
}

}  // namespace ssf::sdl
