add_vn_story(typed_story STORY externs.ssf)
ssf_catch_test(backends USES ssf_play ssf_test_support typed_story)
# One folder below the build's own, like ssfc, so that it finds the header that emitted code includes.
set_target_properties(backends_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/tests>")

find_program(SSF_CLANG NAMES clang++ clang++-14)
target_compile_definitions(backends_test PRIVATE SSF_CXX="${CMAKE_CXX_COMPILER}"
    $<$<BOOL:${SSF_CLANG}>:SSF_CLANG="${SSF_CLANG}">)
