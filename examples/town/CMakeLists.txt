add_test(NAME town/check COMMAND ssf::ssfc check --werror "${CMAKE_CURRENT_SOURCE_DIR}")
add_test(NAME town/transcripts COMMAND ssf::ssfc test "${CMAKE_CURRENT_SOURCE_DIR}")

# A search that is cut short has no findings either, so the test goes by what it says.
add_test(NAME town/explore COMMAND ssf::ssfc explore --max-time 600 "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(town/explore PROPERTIES PASS_REGULAR_EXPRESSION "\ncomplete search[^\n]*, 0 findings")

if(TARGET ssf::window)
    add_test(NAME town/layout COMMAND ssf::ssfc layout "${CMAKE_CURRENT_SOURCE_DIR}")
endif()
