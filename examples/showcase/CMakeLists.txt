# A game in a project of its own would start with find_package(ssf REQUIRED).
if(TARGET ssf::window)
    add_vn_game(showcase STORY . WERROR)
else()
    add_vn_game(showcase STORY . WERROR HEADLESS)
endif()

# Every line and ending can be reached, and the player cannot get stuck.
add_test(NAME showcase/explore COMMAND ssf::ssfc explore "${CMAKE_CURRENT_SOURCE_DIR}")
