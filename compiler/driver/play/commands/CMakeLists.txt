find_package(nlohmann_json REQUIRED)

ssf_program(ssfc-play USES
    nlohmann_json::nlohmann_json
    ssf_analyze
    ssf_explore
    ssf_graph
    ssf_play
)
if(TARGET ssf_sdl)
    target_link_libraries(ssfc-play PRIVATE ssf_sdl)
    target_compile_definitions(ssfc-play PRIVATE SSF_WINDOW)
endif()
# It is only ever started by `ssfc`.
add_dependencies(ssfc-play ssfc)
