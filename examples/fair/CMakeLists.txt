add_test(NAME fair/transcripts COMMAND ssf::ssfc test "${CMAKE_CURRENT_SOURCE_DIR}")
add_test(NAME fair/explore COMMAND ssf::ssfc explore "${CMAKE_CURRENT_SOURCE_DIR}")
