# `ssfc run`, `test` and `pack` need none of this file. It is for a game with C++ of its own: list that after SOURCES.
cmake_minimum_required(VERSION 3.20)
project(@target@ LANGUAGES CXX)

find_package(ssf REQUIRED)
enable_testing()
add_vn_game(@target@ STORY .)
