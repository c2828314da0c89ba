#include "compiler/tools/strings/stamp.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "compiler/check/voice_stamps.h"
#include "runtime/value/hash.h"

namespace ssf::strings {
namespace {

// By what stands before the words: a line whose speaker is worked out names no character either.
bool is_narration(const Span& words) {
    const std::string_view before = words.source->text().substr(0, words.begin);
    const std::size_t last = before.find_last_not_of(" \t");
    return last == std::string_view::npos || std::string_view("\r\n{};").find(before[last]) != std::string_view::npos ||
           before.substr(0, last + 1).ends_with("choice");
}

bool extends(const Span& words) {
    const std::string_view before = words.source->text().substr(0, words.begin);
    return before.substr(0, before.find_last_not_of(" \t") + 1).ends_with("extend");
}

}  // namespace

Stamps voice_stamps(const std::vector<Passage>& passages) {
    std::set<std::string> taken;
    bool narrated = false;
    for (const Passage& passage : passages) {
        const std::string& voice = passage.message().details().voice;
        taken.insert(voice.substr(voice.rfind('/') + 1, kStampDigits));
        narrated = narrated || (!voice.empty() && passage.speaker.empty() && is_narration(passage.message().span));
    }
    Stamps stamps;
    std::string_view speaker;
    for (const Passage& passage : passages) {
        const ir::Message& message = passage.message();
        if (message.role != ir::Message::Role::line) continue;
        if (!extends(message.span))
            speaker = !passage.speaker.empty() ? passage.speaker : is_narration(message.span) ? "" : "others";
        if (!message.can_take_voice || (speaker.empty() && !narrated)) continue;
        std::string digits;
        for (std::uint64_t salt = 0; digits.empty() || !taken.insert(digits).second; ++salt)
            digits = fmt::format("{:08x}", hash_bytes(std::string(passage.context).append(passage.id), salt) >> 32U);
        stamps[message.span.source][message.span.end] =
            fmt::format(" voice=\"{}{}/{}\"", kStampFolder, speaker.empty() ? "narration" : speaker, digits);
    }
    return stamps;
}

}  // namespace ssf::strings
