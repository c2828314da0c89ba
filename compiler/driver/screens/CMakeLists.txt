# The player's own screens as C++, for the window to carry.
add_executable(ssf_compile_screens main.cpp)
ssf_configure(ssf_compile_screens)
target_link_libraries(ssf_compile_screens PRIVATE ssf_check ssf_emit ssf_parse)

set(source "${PROJECT_BINARY_DIR}/player_screens.cpp")
add_custom_command(OUTPUT "${source}" COMMAND ssf_compile_screens "${source}" DEPENDS ssf_compile_screens VERBATIM)
add_custom_target(ssf_player_screens DEPENDS "${source}")
