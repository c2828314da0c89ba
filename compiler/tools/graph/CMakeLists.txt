find_package(nlohmann_json REQUIRED)

ssf_library(ssf_graph USES ssf_ir ssf_parse ssf_value)
target_link_libraries(ssf_graph PRIVATE nlohmann_json::nlohmann_json)
