find_package(nlohmann_json 3 REQUIRED)

ssf_library(ssf_page)
target_link_libraries(ssf_page PUBLIC "$<BUILD_INTERFACE:nlohmann_json::nlohmann_json>")
