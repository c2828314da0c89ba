find_package(nlohmann_json REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

ssf_program(ssfc-play USES
    nlohmann_json::nlohmann_json
    PkgConfig::httplib
    ssf_explore
    ssf_graph
    ssf_guide
    ssf_play
)
# On Windows it brings in winsock, whose macros the rest must not see.
set_source_files_properties(serve.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(TARGET ssf_sdl)
    target_link_libraries(ssfc-play PRIVATE ssf_sdl)
    target_compile_definitions(ssfc-play PRIVATE SSF_WINDOW)
endif()
# It is only ever started by `ssfc`.
add_dependencies(ssfc-play ssfc)
