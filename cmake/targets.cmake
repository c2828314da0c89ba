# What every target of ours has in common.

find_package(PkgConfig REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

# What web/shared/module.ts expects of a program.
set(SSF_MODULE_OPTIONS -sMODULARIZE -sEXPORT_NAME=createModule -sINVOKE_RUN=0 -sALLOW_MEMORY_GROWTH -sFORCE_FILESYSTEM
    -sEXPORTED_FUNCTIONS=_main,_malloc -sEXPORTED_RUNTIME_METHODS=FS,HEAPU8,callMain,ccall,dynCall,autoResumeAudioContext)

# Builds all that is installed, and none of the tests.
add_custom_target(ssf_toolchain)

function(ssf_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
    target_compile_definitions(${target} PRIVATE "$<$<PLATFORM_ID:Windows>:NOGDI;NOMINMAX=1;WIN32_LEAN_AND_MEAN>")
    if(MSVC)
        target_compile_options(${target} PRIVATE /utf-8 /W3)
    else()
        target_compile_options(${target} PRIVATE -Wall -Wextra)
        if(MINGW)
            # Its tools slow with the square of the number of sections, of which inline functions make enough.
            target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
        else()
            # A section for each function lets the linker leave out what a game does not use.
            target_compile_options(${target} PRIVATE -ffunction-sections -fdata-sections)
        endif()
        target_compile_options(${target} PRIVATE $<$<BOOL:${SSF_WERROR}>:-Werror>)
        # g++ 12 sees an overlap in `"text" + std::string` when it optimises (GCC bug 105329).
        target_compile_options(${target} PRIVATE $<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:-Wno-restrict>)
        # In a unity build, g++ takes each source for a header, where a file's own types would be a mistake.
        target_compile_options(${target} PRIVATE
            $<$<AND:$<CXX_COMPILER_ID:GNU>,$<BOOL:${CMAKE_UNITY_BUILD}>>:-Wno-subobject-linkage>)
    endif()
endfunction()

# A static library of this folder's .cpp files. Its include/ folder, if any, is public.
function(ssf_library target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES")
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_library(${target} STATIC ${sources})
    ssf_configure(${target})
    target_link_libraries(${target} PUBLIC ${arg_USES})
    if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/include")
        target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
    endif()
endfunction()

# A program of this folder's .cpp files. It is built in bin/ and installed there.
function(ssf_program target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES")
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${target} ${sources})
    ssf_configure(${target})
    target_link_libraries(${target} PRIVATE ${arg_USES} $<TARGET_NAME_IF_EXISTS:ssf_windows>)
    # The generator expression keeps a multi-configuration generator from adding a folder.
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin>")
    add_dependencies(ssf_toolchain ${target})
    if(SSF_INSTALL)
        install(TARGETS ${target} RUNTIME DESTINATION bin)
    endif()
endfunction()

# Code for a browser is also compiled, but not linked, by a build with tests, so that the linter sees it.
function(ssf_lint_only target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES")
    if(SSF_TESTS)
        add_library(${target} OBJECT ${arg_UNPARSED_ARGUMENTS})
        ssf_configure(${target})
        target_link_libraries(${target} PRIVATE ${arg_USES})
    endif()
endfunction()

# For a library that every game links: Release builds it for size, and only the files named for speed.
function(ssf_keep_small target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FAST")
    # A file with options of its own is left out of the unity build, which only Release has a reason to pay for.
    string(TOLOWER "${CMAKE_BUILD_TYPE}" type)
    if(NOT CMAKE_CONFIGURATION_TYPES AND NOT type STREQUAL "release")
        return()
    endif()
    set(applies "$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>")
    target_compile_options(${target} PRIVATE "$<${applies}:-Os>")
    # MinGW would change to another way of throwing.
    if(NOT MINGW)
        target_compile_options(${target} PRIVATE "$<${applies}:-fno-asynchronous-unwind-tables>")
    endif()
    set(fast -O2)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # These take over a third off the size of -O2's code, and little off its speed.
        list(APPEND fast -fno-inline-functions --param=max-inline-insns-single=20 -freorder-blocks-algorithm=simple
            -fno-reorder-blocks-and-partition -fno-align-functions -fno-align-jumps -fno-align-loops -fno-align-labels)
    endif()
    list(TRANSFORM fast REPLACE ".+" "$<${applies}:\\0>")
    set_source_files_properties(${arg_FAST} PROPERTIES COMPILE_OPTIONS "${fast}")
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_NAME STREQUAL "Linux"
            AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND NOT CMAKE_CXX_FLAGS MATCHES "(^| )-g")
        # Left to write the unwinding tables itself, g++ leaves out the functions that cannot throw; and only in the
        # form of DWARF 2 does the assembler pack them. -Os would copy small things with instructions that start slowly.
        target_compile_options(${target} PRIVATE
            "$<${applies}:-fno-dwarf2-cfi-asm;-gdwarf-2;-g0;-mstringop-strategy=libcall>")
    endif()
endfunction()
