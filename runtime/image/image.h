#pragma once

// A story image: the tables and the bytecode as one run of bytes. docs/image-format.md has the layout.

#include <ssf/abi.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

#include "runtime/abi/bytecode.h"

namespace ssf {

inline constexpr abi::Word kImageFormat = 1;
inline constexpr std::size_t kImageAlignment = 8;

// Its text is a cause, such as "it is cut short".
class ImageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// The story, verified and ready to play. It keeps alive all that it needs. Throws ImageError.
std::shared_ptr<const abi::Story> read_image(std::string bytes);
// The same with no copy, of bytes that start at a multiple of kImageAlignment and last as long as `owner`.
std::shared_ptr<const abi::Story> read_image(std::string_view bytes, std::shared_ptr<const void> owner);

// `text` is all of the story's.
std::string image_of(const abi::Story& story, std::string_view text, const bytecode::Logic& logic);

// What follows an image's head, and the image that has those contents.
std::string_view image_contents(std::string_view image);
std::string image_around(std::string_view contents);

}  // namespace ssf
