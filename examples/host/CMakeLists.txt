cmake_minimum_required(VERSION 3.20)
project(fishing_host LANGUAGES CXX)
if(NOT COMMAND add_vn_story)
    find_package(ssf REQUIRED)
endif()
enable_testing()

add_vn_story(fishing STORY story/)
add_executable(fishing_host main.cpp)
target_link_libraries(fishing_host PRIVATE fishing)

add_test(NAME fishing_host COMMAND "${CMAKE_COMMAND}" "-DHOST=$<TARGET_FILE:fishing_host>" -P check.cmake
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/tests")
