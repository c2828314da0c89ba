find_package(nlohmann_json REQUIRED)

ssf_library(ssf_pack USES ssf_base)
target_link_libraries(ssf_pack PRIVATE nlohmann_json::nlohmann_json)
