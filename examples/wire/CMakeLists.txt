add_test(NAME wire/transcripts COMMAND ssf::ssfc test "${CMAKE_CURRENT_SOURCE_DIR}")
add_test(NAME wire/explore COMMAND ssf::ssfc explore "${CMAKE_CURRENT_SOURCE_DIR}")
