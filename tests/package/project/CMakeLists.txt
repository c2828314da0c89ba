# A user's project. ROUTE says how it gets SSF.
cmake_minimum_required(VERSION 3.20)
project(dice LANGUAGES CXX)

if(ROUTE STREQUAL "FetchContent")
    include(FetchContent)
    FetchContent_Declare(ssf GIT_REPOSITORY "${SSF_GIT_URL}" GIT_TAG main)
    FetchContent_MakeAvailable(ssf)
elseif(ROUTE STREQUAL "add_subdirectory")
    add_subdirectory("${SSF_SOURCES}" _deps/ssf-build)
else()
    find_package(ssf REQUIRED)
endif()

enable_testing()
add_vn_game(dice STORY story/ SOURCES dice.cpp HEADLESS)
add_vn_game(one_line STORY one_line.ssf HEADLESS)

add_vn_story(dice_story STORY story/)
add_executable(host host.cpp)
target_link_libraries(host PRIVATE dice_story)
