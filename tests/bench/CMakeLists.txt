if(NOT UNIX OR NOT TARGET ssfc)
    return()
endif()
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

add_executable(ssf_measure measure.cpp)
ssf_configure(ssf_measure)

# Keeps the generator and the harness working. It asserts no time.
add_test(NAME bench
    COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/run_bench.py" --build "${PROJECT_BINARY_DIR}"
        --lines 300 --runs 1 --no-peers --only shapes)
