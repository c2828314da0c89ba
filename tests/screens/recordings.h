#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "compiler/base/process.h"

namespace ssf::testing {

// From -1 to 1, with the channels in turn.
using Samples = std::vector<float>;

std::string wav_of(const Samples& values, int rate, int channels);
// From 16-bit values with no header.
Samples samples_of(std::string_view bytes);
// A rising tone, and another on the right: no stretch of it looks like any other, or like itself a sample later.
Samples sweep(int count, int rate, int channels);

// Runs a program that has to succeed.
void run_tool(const Invocation& command);
// With the usual encoder for the extension of `to`. `tags` are `NAME=value`.
void encode(const std::filesystem::path& wav, const std::filesystem::path& to,
            const std::vector<std::string>& tags = {});
// With that encoder's own decoder, to stereo.
Samples decode_elsewhere(const std::filesystem::path& file, int channels);

// The largest difference, where what is missing from either counts as silence.
double largest_difference(const Samples& one, const Samples& other);

}  // namespace ssf::testing
