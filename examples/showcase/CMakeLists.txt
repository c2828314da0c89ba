# A game in a project of its own would start with find_package(ssf REQUIRED).
if(TARGET ssf::window)
    add_vn_game(showcase STORY . WERROR)
else()
    add_vn_game(showcase STORY . WERROR HEADLESS)
endif()
