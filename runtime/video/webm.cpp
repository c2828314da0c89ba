#include "runtime/video/webm.h"

#include <webm/webm_parser.h>

#include <algorithm>
#include <utility>

namespace ssf::video {
namespace {

using webm::Status;

Codec codec_named(std::string_view id) {
    constexpr std::pair<std::string_view, Codec> kCodecs[] = {
        {"V_VP8", Codec::vp8}, {"V_VP9", Codec::vp9}, {"A_OPUS", Codec::opus}, {"A_VORBIS", Codec::vorbis}};
    for (const auto& [name, codec] : kCodecs) {
        if (name == id) return codec;
    }
    return Codec::other;
}

// The parser asks for most things a byte at a time.
class BufferedReader : public webm::Reader {
public:
    explicit BufferedReader(File file) : file_(std::move(file)) {}

    Status Read(std::size_t wanted, std::uint8_t* into, std::uint64_t* got) override {
        constexpr std::size_t kAtOnce = 4096;
        if (position_ < held_from_ || position_ >= held_from_ + held_.size()) {
            held_from_ = position_;
            held_.resize(std::max(wanted, kAtOnce));
            held_.resize(position_ < file_.size ? file_.read(position_, held_) : 0);
        }
        const auto start = static_cast<std::size_t>(position_ - held_from_);
        const std::size_t count = std::min(wanted, held_.size() - start);
        std::copy_n(held_.data() + start, count, into);
        return advance(wanted, *got = count);
    }
    Status Skip(std::uint64_t wanted, std::uint64_t* got) override {
        return advance(wanted, *got = std::min(wanted, file_.size - std::min(position_, file_.size)));
    }
    std::uint64_t Position() const override { return position_; }

private:
    Status advance(std::uint64_t wanted, std::uint64_t got) {
        position_ += got;
        return Status(got == wanted ? Status::kOkCompleted : got > 0 ? Status::kOkPartial : Status::kEndOfFile);
    }

    File file_;
    std::vector<std::uint8_t> held_;
    std::uint64_t held_from_ = 0, position_ = 0;
};

}  // namespace

class Demuxer::Walk : public webm::Callback {
public:
    explicit Walk(File file) : reader_(std::move(file)) { go_on(); }

    std::optional<Packet> next(std::uint64_t track, std::size_t most) {
        track_ = track;
        most_ = most;
        wanted_ = true;
        go_on();
        return std::exchange(packet_, {});
    }

    std::optional<Track> picture, sound;
    Status status{Status::kWouldBlock};

private:
    void go_on() {
        if (status.code != Status::kWouldBlock) return;
        do {
            status = parser_.Feed(this, &reader_);
        } while (status.code == Status::kOkPartial);
    }

    Status OnInfo(const webm::ElementMetadata& /*metadata*/, const webm::Info& info) override {
        tick_ms_ = static_cast<double>(info.timecode_scale.value()) / 1e6;
        return Status(Status::kOkCompleted);
    }

    Status OnTrackEntry(const webm::ElementMetadata& /*metadata*/, const webm::TrackEntry& entry) override {
        const webm::Video& size = entry.video.value();
        const Track track{entry.track_number.value(),  codec_named(entry.codec_id.value()),
                          entry.codec_private.value(), size.pixel_width.value(),
                          size.pixel_height.value(),   entry.content_encodings.is_present()};
        if (entry.track_type.value() == webm::TrackType::kVideo && !picture) picture = track;
        if (entry.track_type.value() == webm::TrackType::kAudio && !sound) sound = track;
        return Status(Status::kOkCompleted);
    }

    Status OnClusterBegin(const webm::ElementMetadata& /*metadata*/, const webm::Cluster& cluster,
                          webm::Action* action) override {
        cluster_ticks_ = static_cast<double>(cluster.timecode.value());
        *action = webm::Action::kRead;
        return Status(Status::kOkCompleted);
    }

    Status OnBlockBegin(const webm::ElementMetadata& /*metadata*/, const webm::Block& block,
                        webm::Action* action) override {
        block_ = block;
        *action = webm::Action::kRead;
        return Status(Status::kOkCompleted);
    }

    Status OnSimpleBlockBegin(const webm::ElementMetadata& metadata, const webm::SimpleBlock& block,
                              webm::Action* action) override {
        return OnBlockBegin(metadata, block, action);
    }

    // The parser stops before a frame that is not wanted yet, and comes here again for it.
    Status OnFrame(const webm::FrameMetadata& metadata, webm::Reader* reader, std::uint64_t* left) override {
        constexpr double kLatestMs = 1e12;
        if (*left == metadata.size && !wanted_) return Status(Status::kWouldBlock);
        if (*left == metadata.size && (track_ == 0 || block_.track_number == track_)) {
            if (metadata.size > kLargestPacket) return Status(Status::kNotEnoughMemory);
            const double ms = std::clamp((cluster_ticks_ + block_.timecode) * tick_ms_, 0.0, kLatestMs);
            Packet packet{block_.track_number, static_cast<std::int64_t>(ms), metadata.size,
                          std::vector<std::uint8_t>(std::min(static_cast<std::size_t>(metadata.size), most_))};
            for (std::span<std::uint8_t> rest = packet.bytes; !rest.empty();) {
                std::uint64_t got = 0;
                if (const Status read = reader->Read(rest.size(), rest.data(), &got); !read.ok()) return read;
                rest = rest.subspan(static_cast<std::size_t>(got));
                *left -= got;
            }
            packet_ = std::move(packet);
            wanted_ = false;
        }
        return Skip(reader, left);
    }

    BufferedReader reader_;
    webm::WebmParser parser_;
    webm::Block block_{};
    double tick_ms_ = 1, cluster_ticks_ = 0;
    std::uint64_t track_ = 0;
    std::size_t most_ = 0;
    bool wanted_ = false;
    std::optional<Packet> packet_;
};

Demuxer::Demuxer(File file) : walk_(std::make_unique<Walk>(std::move(file))) {}
Demuxer::~Demuxer() = default;

const std::optional<Track>& Demuxer::picture() const { return walk_->picture; }
const std::optional<Track>& Demuxer::sound() const { return walk_->sound; }
std::optional<Packet> Demuxer::next(std::uint64_t track, std::size_t most) { return walk_->next(track, most); }
bool Demuxer::damaged() const { return !walk_->status.ok() && walk_->status.code != Status::kWouldBlock; }

}  // namespace ssf::video
