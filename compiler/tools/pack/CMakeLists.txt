find_package(Threads REQUIRED)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET GLOBAL libwebp)
pkg_check_modules(subset REQUIRED IMPORTED_TARGET GLOBAL harfbuzz-subset)
find_package(nlohmann_json REQUIRED)

# Compiled here, since Debian's stb is only a shared library.
file(CONFIGURE OUTPUT stb.cpp CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_ONLY_BMP
#define STBI_ONLY_GIF
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#include <stb/stb_image.h>
#include <stb/stb_image_resize.h>
#include <stb/stb_image_write.h>
]])
add_library(ssf_stb STATIC "${CMAKE_CURRENT_BINARY_DIR}/stb.cpp")
find_path(SSF_STB_DIR stb/stb_image.h REQUIRED)
target_include_directories(ssf_stb SYSTEM PUBLIC "${SSF_STB_DIR}")
target_compile_options(ssf_stb PRIVATE "$<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-w;-fno-sanitize=undefined>")

ssf_library(ssf_pack USES ssf_base ssf_ir)
target_link_libraries(ssf_pack PRIVATE ssf_fonts ssf_languages ssf_parse ssf_stb ssf_value ssf_zip PkgConfig::webp
    PkgConfig::subset nlohmann_json::nlohmann_json Threads::Threads)
