set(SSF_DR_MP3_DIR "" CACHE PATH "A folder with dr_mp3.h, to decode MP3 with that instead of libmpg123")
set(sound_modules SDL2_mixer flac libmodplug opusfile speexdsp vorbisfile)
if(NOT SSF_DR_MP3_DIR)
    list(APPEND sound_modules libmpg123)
endif()
set(sound_modules ${sound_modules} PARENT_SCOPE)
pkg_check_modules(sdl_libraries REQUIRED IMPORTED_TARGET GLOBAL
    sdl2 SDL2_image SDL2_ttf ${sound_modules} icu-uc)
find_package(nlohmann_json 3 REQUIRED)
find_package(Threads REQUIRED)

set(theme_file "${PROJECT_SOURCE_DIR}/stdlib/theme.json")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${theme_file}")
file(READ "${theme_file}" default_theme)
file(CONFIGURE OUTPUT default_theme.inc CONTENT "R\"json(@default_theme@)json\"\n" @ONLY)

ssf_library(ssf_sdl USES ssf_fonts ssf_headless ssf_languages ssf_zip PkgConfig::sdl_libraries Threads::Threads)
file(GLOB parts CONFIGURE_DEPENDS media/*.cpp screens/*.cpp sound/*.cpp text/*.cpp ui/*.cpp)
if(SSF_DR_MP3_DIR)
    list(FILTER parts EXCLUDE REGEX "/mp3_mpg123.cpp$")
    target_include_directories(ssf_sdl SYSTEM PRIVATE "${SSF_DR_MP3_DIR}")
else()
    list(FILTER parts EXCLUDE REGEX "/mp3_dr_libs.cpp$")
endif()
target_sources(ssf_sdl PRIVATE ${parts})
# A game that does not call the developer tools must be able to leave them out.
set_source_files_properties(developer.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(ssf_sdl PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(ssf_sdl PRIVATE "$<BUILD_INTERFACE:nlohmann_json::nlohmann_json>")

# Apart, so that a program with its own main can link the window and the terminal together.
add_library(ssf_sdl_main STATIC main/main.cpp)
ssf_configure(ssf_sdl_main)
target_link_libraries(ssf_sdl_main PUBLIC ssf_sdl)
