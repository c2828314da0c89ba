# add_vn_game(TARGET STORY PATH [SOURCES FILE…] [HEADLESS] [ALLOW_MISSING_ASSETS] [WERROR])
#   An executable, with its assets beside it in <executable>.assets/.
# add_vn_story(TARGET STORY PATH [ALLOW_MISSING_ASSETS] [WERROR])
#   A library for a host with its own main and renderer.
#
# Both write "TARGET.h", which declares the story's externs in the namespace TARGET, and make a CTest test of each
# PATH/tests/*.play. docs/cmake.md has the details.

include_guard(GLOBAL)
cmake_policy(VERSION 3.20...3.25)

# Parses the caller's arguments into arg_*, with arg_STORY absolute, and sets `ssfc_flags`.
macro(_ssf_read_arguments function_name options lists)
    cmake_parse_arguments(PARSE_ARGV 1 arg "ALLOW_MISSING_ASSETS;WERROR;${options}" STORY "${lists}")
    if(DEFINED arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "${function_name}(${target}) does not take: ${arg_UNPARSED_ARGUMENTS}")
    elseif(NOT DEFINED arg_STORY)
        message(FATAL_ERROR "${function_name}(${target}) needs STORY and the story's folder")
    endif()
    get_filename_component(arg_STORY "${arg_STORY}" ABSOLUTE)
    set(ssfc_flags "")
    set(resources "")
    if(arg_ALLOW_MISSING_ASSETS)
        list(APPEND ssfc_flags --allow-missing-assets)
    endif()
    if(arg_WERROR)
        list(APPEND ssfc_flags --werror)
    endif()
endmacro()

# ssfc runs on every build, since globs and depfiles miss added and removed files.
# It writes only what changed, so an idle build compiles nothing.
function(_ssf_compile_story target story)
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.story")
    set(source "${folder}/${target}.cpp")
    set(header "${folder}/${target}.h")
    # A long story's logic takes most of its build, so it is shared among files that compile side by side.
    set(logic "${folder}/logic.1.cpp" "${folder}/logic.2.cpp" "${folder}/logic.3.cpp")
    list(TRANSFORM logic PREPEND --logic= OUTPUT_VARIABLE part_flags)
    set(data "")
    if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND CMAKE_CXX_COMPILER_ID MATCHES "^(GNU|Clang)$" AND NOT EMSCRIPTEN)
        set(data "${folder}/${target}.data")
        list(APPEND part_flags "--data=${data}")
    endif()
    add_custom_target(${target}.ssfc
        COMMAND ssf::ssfc "${story}" -o "${source}" ${part_flags} --header "${header}" --name ${target} ${ARGN}
        BYPRODUCTS "${source}" ${logic} ${data} "${header}" ${resources}
        COMMENT "Checking the story of ${target}"
        VERBATIM)
    add_dependencies(${target} ${target}.ssfc)
    target_sources(${target} PRIVATE "${source}" ${logic} "${header}")
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
    # The time goes in the runtime, so optimising a story would only slow the build.
    set_source_files_properties("${source}" ${logic} PROPERTIES
        COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>$<$<CXX_COMPILER_ID:MSVC>:/utf-8>"
        SKIP_UNITY_BUILD_INCLUSION ON
        SKIP_PRECOMPILE_HEADERS ON)
    if(data)
        # A link-time optimiser cannot see what the assembler defines.
        set_property(SOURCE "${source}" APPEND PROPERTY COMPILE_OPTIONS -fno-lto)
    endif()
endfunction()

# Sets `resources`, and adds to `ssfc_flags` what makes ssfc write them.
macro(_ssf_add_icon target)
    set(resources "${CMAKE_CURRENT_BINARY_DIR}/${target}.story/${target}.res")
    list(APPEND ssfc_flags --resources "${resources}")
    add_custom_command(OUTPUT "${resources}.o"
        COMMAND "${CMAKE_RC_COMPILER}" -J res -O coff -i "${resources}" -o "${resources}.o"
        DEPENDS "${resources}"
        VERBATIM)
    target_sources(${target} PRIVATE "${resources}.o")
endmacro()

# The remaining arguments are the command that checks a transcript. CTest looks for the files each time it runs.
function(_ssf_test_transcripts target story)
    if(NOT IS_DIRECTORY "${story}" AND story MATCHES "\\.[sS][sS][fF]$")
        get_filename_component(story "${story}" DIRECTORY)
    endif()
    string(REGEX REPLACE "([][*?])" "[\\1]" pattern "${story}/tests")
    list(JOIN ARGN "]==] [==[" command)
    set(script "${CMAKE_CURRENT_BINARY_DIR}/${target}.story/tests")
    file(GENERATE OUTPUT "${script}-$<LOWER_CASE:$<CONFIG>>.cmake" CONTENT "
file(GLOB transcripts [==[${pattern}/*.[pP][lL][aA][yY]]==])
foreach(transcript IN LISTS transcripts)
    get_filename_component(name \"\${transcript}\" NAME_WLE)
    if(name MATCHES \"^[^.]\")
        add_test(\"${target}/\${name}\" [==[${command}]==] \"\${transcript}\")
    endif()
endforeach()
")
    get_property(several_configurations GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
    set(configuration "${CMAKE_BUILD_TYPE}")
    if(several_configurations)
        set(configuration "\${CTEST_CONFIGURATION_TYPE}")
    endif()
    file(WRITE "${script}.cmake" "string(TOLOWER \"${configuration}\" configuration)
include(\"\${CMAKE_CURRENT_LIST_DIR}/tests-\${configuration}.cmake\" OPTIONAL)\n")
    set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${script}.cmake")
endfunction()

function(add_vn_game target)
    _ssf_read_arguments(add_vn_game HEADLESS SOURCES)
    if(arg_HEADLESS)
        set(player ssf::headless)
    elseif(TARGET ssf::window)
        set(player ssf::window)
    else()
        message(FATAL_ERROR "add_vn_game(${target}) needs HEADLESS, since this SSF was built without SDL")
    endif()
    add_executable(${target} ${arg_SOURCES})
    # As a property, which leaves the caller free to use either form of target_link_libraries().
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ${player})
    if(MINGW)
        _ssf_add_icon(${target})
    endif()
    _ssf_compile_story(${target} "${arg_STORY}" ${ssfc_flags}
        --copy-assets "$<TARGET_FILE_DIR:${target}>/$<TARGET_FILE_NAME:${target}>.assets")
    if(NOT EMSCRIPTEN)
        _ssf_test_transcripts(${target} "${arg_STORY}" ${CMAKE_CROSSCOMPILING_EMULATOR} "$<TARGET_FILE:${target}>" --play)
    endif()
endfunction()

function(add_vn_story target)
    _ssf_read_arguments(add_vn_story "" "")
    add_library(${target} STATIC)
    target_link_libraries(${target} PUBLIC ssf::headless)
    _ssf_compile_story(${target} "${arg_STORY}" ${ssfc_flags} --no-main)
    _ssf_test_transcripts(${target} "${arg_STORY}" "$<TARGET_FILE:ssf::ssfc>" test ${ssfc_flags} "${arg_STORY}")
    # In a build that includes SSF's sources, `ssfc test` runs this.
    if(TARGET ssfc-play)
        add_dependencies(${target} ssfc-play)
    endif()
endfunction()
