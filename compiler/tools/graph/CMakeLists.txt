find_package(nlohmann_json REQUIRED)

ssf_library(ssf_graph USES ssf_ir ssf_parse ssf_value)
target_link_libraries(ssf_graph PRIVATE nlohmann_json::nlohmann_json)

set(folder "${PROJECT_SOURCE_DIR}/web/report")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}/page.html" "${folder}/report.mjs")
file(READ "${folder}/page.html" head)
file(READ "${folder}/report.mjs" script)
configure_file(page.cpp.in page.cpp @ONLY)
target_sources(ssf_graph PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/page.cpp")
