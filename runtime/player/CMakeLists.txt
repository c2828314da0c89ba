if(EMSCRIPTEN)
    add_executable(ssf_player web.cpp)
    ssf_configure(ssf_player)
    target_link_libraries(ssf_player PRIVATE ssf_image ssf_sdl)
    set_target_properties(ssf_player PROPERTIES OUTPUT_NAME player)
    return()
elseif(SSF_WINDOW)
    ssf_lint_only(ssf_player_web web.cpp USES ssf_image ssf_page ssf_sdl)
endif()

add_library(ssf_own_story STATIC own_story.cpp)
ssf_configure(ssf_own_story)
target_link_libraries(ssf_own_story PUBLIC ssf_image ssf_headless)

# Without SSF_TARGET a player loads the system's libraries, and `ssfc pack` falls back on it: see docs/shipping.md.
function(ssf_ready_player target name source)
    add_executable(${target} ${source})
    ssf_configure(${target})
    target_link_libraries(${target} PRIVATE ssf_own_story ${ARGN})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name})
    add_dependencies(ssf_toolchain ${target})
    if(SSF_TARGET OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
        return()
    endif()
    # The search path is kSearchPathFlag's, in compiler/tools/pack/libraries.h.
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/lib/ssf/host>"
        BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN/lib;/usr/$LIB;/$LIB;$ORIGIN/lib/fallback")
    target_link_options(${target} PRIVATE -s -Wl,--gc-sections,--disable-new-dtags)
    # Listed now, so that packing starts no program.
    add_custom_command(TARGET ${target} POST_BUILD
        COMMAND ldd "$<TARGET_FILE:${target}>" > "$<TARGET_FILE:${target}>.libraries" VERBATIM)
endfunction()

ssf_ready_player(ssf_player_headless player-headless headless.cpp)
if(SSF_WINDOW)
    ssf_ready_player(ssf_player player window.cpp ssf_sdl)
    add_dependencies(ssf_player ssf_player_headless)
endif()
