# These need the players and Wine, so they are in a configuration of their own, which scripts/test-players names.
# One test for each file, since its classes share a Wine and a display that are slow to start.
foreach(name releases games toolchain)
    add_test(NAME targets/${name} CONFIGURATIONS targets
        COMMAND "${CMAKE_COMMAND}" -E env "SSF_BUILD=${PROJECT_BINARY_DIR}"
            "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/driver:${PROJECT_SOURCE_DIR}/tests/lsp:${PROJECT_SOURCE_DIR}/tests/manual"
            "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py" --verbose)
endforeach()

add_test(NAME targets/web CONFIGURATIONS targets
    COMMAND "${CMAKE_COMMAND}" -E env "SSF_BUILD=${PROJECT_BINARY_DIR}" npm --prefix "${PROJECT_SOURCE_DIR}/web" test)
