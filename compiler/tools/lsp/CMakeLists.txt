find_package(nlohmann_json REQUIRED)

ssf_library(ssf_lsp USES ssf_check ssf_fmt ssf_parse ssf_strings)
target_link_libraries(ssf_lsp PRIVATE nlohmann_json::nlohmann_json)
