if(NOT UNIX)
    return()
endif()

add_executable(ssf_measure measure.cpp)
ssf_configure(ssf_measure)

foreach(name layout_cost play_cost)
    add_executable(ssf_${name} ${name}.cpp)
    ssf_configure(ssf_${name})
    target_link_libraries(ssf_${name} PRIVATE ssf_test_support)
    add_dependencies(ssf_measure ssf_${name})
endforeach()

if(TARGET ssf_sdl)
    pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET sdl2)
    add_executable(ssf_empty_window empty_window.cpp)
    ssf_configure(ssf_empty_window)
    target_link_libraries(ssf_empty_window PRIVATE PkgConfig::sdl2)

    add_executable(ssf_stage_cost stage_cost.cpp)
    ssf_configure(ssf_stage_cost)
    target_link_libraries(ssf_stage_cost PRIVATE ssf_play ssf_sdl)

    add_executable(ssf_map_cost map_cost.cpp)
    ssf_configure(ssf_map_cost)
    target_link_libraries(ssf_map_cost PRIVATE ssf_play ssf_sdl)
    add_dependencies(ssf_measure ssf_empty_window ssf_stage_cost ssf_map_cost)
endif()

# Keeps the generator and the harness working. It asserts no time.
add_test(NAME bench
    COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/run_bench.py" --build "${PROJECT_BINARY_DIR}"
        --lines 300 --runs 1 --no-peers --only shapes)
add_test(NAME bench/page COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/test_page.py")
