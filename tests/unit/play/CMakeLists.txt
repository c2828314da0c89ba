ssf_catch_test(play USES ssf_play)
add_dependencies(play_test ssfc-play)
target_compile_definitions(play_test PRIVATE SSF_SSFC="$<TARGET_FILE:ssfc>")
# One folder below the build's own, like ssfc, so that it finds the toolchain's files.
set_target_properties(play_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/tests>")
set_tests_properties(play PROPERTIES LABELS no-jit)
