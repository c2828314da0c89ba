find_package(Catch2 2 REQUIRED)

# Catch2's main is slow to compile, so every test program shares one.
add_library(ssf_test_main STATIC test_main.cpp)
ssf_configure(ssf_test_main)
target_link_libraries(ssf_test_main PUBLIC Catch2::Catch2)
target_compile_options(ssf_test_main PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)

# A Catch2 program of this folder's .cpp files, run as one CTest test.
function(ssf_catch_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES")
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${name}_test ${sources})
    ssf_configure(${name}_test)
    target_link_libraries(${name}_test PRIVATE ssf_test_main ${arg_USES})
    target_compile_definitions(${name}_test PRIVATE SSF_SOURCE_DIR="${PROJECT_SOURCE_DIR}" CATCH_CONFIG_FAST_COMPILE)
    # Optimising Catch2's macros takes longer than running them.
    target_compile_options(${name}_test PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
    add_test(NAME ${name} COMMAND ${name}_test)
endfunction()

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

# Each class of a Python unittest script that has tests becomes the CTest test FOLDER/CLASS, so that none is forgotten.
# See driver/harness.py.
function(ssf_python_tests script)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "EXCEPT")
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
    cmake_path(GET script STEM module)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${script})
    file(STRINGS ${script} lines ENCODING UTF-8 REGEX "^(class |    def test)")
    list(JOIN lines "\n" outline)
    string(REGEX MATCHALL "class [^\n]*\n    def" classes "${outline}")
    list(TRANSFORM classes REPLACE "^class ([A-Za-z0-9_]+).*" "\\1")
    if(NOT classes)
        message(FATAL_ERROR "${script} has no class with tests")
    endif()
    list(REMOVE_ITEM classes ${arg_EXCEPT})
    foreach(class IN LISTS classes)
        add_test(NAME ${folder}/${class}
            COMMAND "${CMAKE_COMMAND}" -E env "PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}:${PROJECT_SOURCE_DIR}/tests/driver"
                "SSF_BUILD=${PROJECT_BINARY_DIR}" "${Python3_EXECUTABLE}" -B -m unittest ${module}.${class})
    endforeach()
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt unit/*/CMakeLists.txt)
foreach(suite IN LISTS suites)
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory("${folder}")
endforeach()
