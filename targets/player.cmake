# What scripts/players takes from a build for one target. The component `player` is lib/ssf/TARGET/: the ready-made
# player, its licences, and all that a game with C++ of its own is built against. `toolchain` is the zip for Windows,
# and `playground` what the playground has of that.

cmake_path(GET CMAKE_TOOLCHAIN_FILE PARENT_PATH libraries)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME player)

# The licence of each library among the link ITEMs, and of those that leave no trace there.
function(ssf_install_licences folder)
    list(FILTER ARGN INCLUDE REGEX "^-l")
    list(TRANSFORM ARGN REPLACE "^-l(:lib)?([^.]*).*" "\\2")
    foreach(name IN LISTS ARGN ITEMS CLI11 dr_mp3 emscripten fast_float nlohmann_json xxhash mingw-w64)
        install(FILES "${libraries}/share/licenses/${name}.txt" DESTINATION ${folder} OPTIONAL)
    endforeach()
    install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION ${folder} RENAME ssf.txt)
    install(FILES "${PROJECT_SOURCE_DIR}/targets/licenses.txt" DESTINATION ${folder} RENAME README.txt)
endfunction()

# The tests read the map, to learn what the player holds.
target_link_options(ssf_player PRIVATE ${linker_options} ${window_linker_options} "-Wl,-Map=player.map")
if(EMSCRIPTEN)
    install(FILES "$<TARGET_FILE:ssf_player>" "$<TARGET_FILE_DIR:ssf_player>/player.wasm"
        "${libraries}/share/word_lists.dat" DESTINATION .)
else()
    target_link_options(ssf_player_headless PRIVATE ${linker_options})
    install(TARGETS ssf_player ssf_player_headless RUNTIME DESTINATION .)
endif()
ssf_install_licences(licenses ${window_link_items})

install(TARGETS ${window_archives} ARCHIVE DESTINATION lib)
install(FILES ${public_headers} DESTINATION include/ssf)
install(DIRECTORY "${PROJECT_BINARY_DIR}/lib/cmake" "${PROJECT_BINARY_DIR}/lib/pkgconfig" DESTINATION lib)
install(FILES "${libraries}/toolchain.cmake" "${libraries}/search.cmake" DESTINATION .)
install(DIRECTORY "${libraries}/include" "${libraries}/lib" DESTINATION .
    REGEX "antlr4|httplib|/(lib)?(pugi|zstd)[^/]*$|-subset|/(CLI|fast_float|stb|utf8|utf8cpp)$|/utf8\\.h$|/(lib)?fmt(\\.a|\\.pc)?$" EXCLUDE)

# ssfc gives the C++ compiler one of these files, with -iprefix and -L to say where the folder now is.
foreach(player IN LISTS players)
    list(TRANSFORM ${player}_include_dirs PREPEND "-iwithprefixbefore " OUTPUT_VARIABLE flags)
    list(TRANSFORM ${player}_archives PREPEND -l OUTPUT_VARIABLE archives)
    string(JOIN "\n" flags ${flags} ${${player}_definitions} ${archives} ${${player}_link_items} ${CMAKE_EXE_LINKER_FLAGS})
    file(CONFIGURE OUTPUT ${player}.flags CONTENT "${flags}\n")
    install(FILES "${PROJECT_BINARY_DIR}/${player}.flags" DESTINATION .)
endforeach()

if(WIN32)
    install(TARGETS ssf_windows ARCHIVE DESTINATION lib)

    set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME toolchain)
    install(TARGETS ssfc ssfc-play RUNTIME DESTINATION bin)
    install(DIRECTORY docs/ DESTINATION share/doc/ssf)
elseif(EMSCRIPTEN)
    set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME playground)
    install(FILES "$<TARGET_FILE:ssf_compiler>" "$<TARGET_FILE_DIR:ssf_compiler>/compiler.wasm" DESTINATION bin)
endif()

if(WIN32 OR EMSCRIPTEN)
    install(DIRECTORY "${PROJECT_BINARY_DIR}/share/ssf" DESTINATION share)
    ssf_install_licences(share/doc/ssf/licenses ${window_link_items} -lantlr4-runtime -lcpp-httplib -lfmt -lstb
        -lmd -lpugixml -lzstd)
    # Neither has the fonts that the default theme names.
    foreach(font Sans-Regular Sans-Bold Sans-Italic Sans-BoldItalic Serif-Regular Serif-Bold Serif-Italic
            Serif-BoldItalic SansSymbols-Regular SansSymbols2-Regular)
        install(FILES /usr/share/fonts/truetype/noto/Noto${font}.ttf DESTINATION share/ssf/fonts)
    endforeach()
    # Less the paragraphs on Debian's own packaging, which is under the GPL.
    file(READ /usr/share/doc/fonts-noto-core/copyright terms)
    string(REGEX REPLACE "\n(Files:\n debian/\\*|License: GPL[^\n]*)\n([^\n]+\n)+" "" terms "${terms}")
    file(CONFIGURE OUTPUT fonts/LICENSE.txt CONTENT "@terms@" @ONLY)
    install(FILES "${PROJECT_BINARY_DIR}/fonts/LICENSE.txt" DESTINATION share/ssf/fonts)
endif()
