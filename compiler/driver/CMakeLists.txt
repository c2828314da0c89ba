find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

ssf_library(ssf_driver USES ssf_base ssf_parse ssf_check ssf_strings nlohmann_json::nlohmann_json)
target_link_libraries(ssf_driver PRIVATE CLI11::CLI11)
# For build_settings.h.
target_include_directories(ssf_driver PUBLIC "${CMAKE_CURRENT_BINARY_DIR}")

add_subdirectory(browser)
if(EMSCRIPTEN)
    return()
endif()
add_subdirectory(commands)
add_subdirectory(play)
if(SSF_WINDOW AND NOT SSF_PLAYER_SCREENS)
    add_subdirectory(screens)
endif()
