set(uses ssf_driver ssf_emit ssf_explore ssf_graph ssf_guide ssf_headless ssf_image_writer ssf_pack ssf_page)
if(NOT EMSCRIPTEN)
    ssf_lint_only(ssf_compiler main.cpp USES ${uses})
    return()
endif()

add_executable(ssf_compiler main.cpp
    ../commands/output.cpp ../commands/pack.cpp ../commands/platforms.cpp ../play/coverage.cpp ../play/playable.cpp
    ../play/commands/explore.cpp ../play/commands/graph.cpp ../play/commands/searching.cpp ../play/commands/test.cpp
    ../play/commands/report_json.cpp ../play/commands/report_text.cpp ../play/commands/walkthroughs.cpp)
ssf_configure(ssf_compiler)
target_link_libraries(ssf_compiler PRIVATE ${uses})
# Optimising it again as it is linked would take a minute.
target_link_options(ssf_compiler PRIVATE ${SSF_MODULE_OPTIONS} -sENVIRONMENT=worker,node -sSTACK_SIZE=8MB -O1)
set_target_properties(ssf_compiler PROPERTIES OUTPUT_NAME compiler)
