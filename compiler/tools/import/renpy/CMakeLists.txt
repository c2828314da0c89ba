find_package(nlohmann_json REQUIRED)

ssf_library(ssf_import_renpy USES ssf_import nlohmann_json::nlohmann_json)
