file(GLOB pages CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
    "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/docs/*.md" "${PROJECT_SOURCE_DIR}/examples/*/README.md")
# These pages pack a game with a window, or lay text out for one.
if(NOT TARGET ssf::window)
    list(REMOVE_ITEM pages docs/tutorial.md docs/theme.md)
endif()
foreach(page IN LISTS pages)
    add_test(NAME manual/${page}
        COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/check_page.py" $<TARGET_FILE:ssfc> ${page}
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endforeach()

add_test(NAME manual/mistakes_are_caught
    COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/test_check_page.py" $<TARGET_FILE:ssfc>)
