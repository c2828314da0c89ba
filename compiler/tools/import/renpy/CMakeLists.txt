find_package(nlohmann_json REQUIRED)
pkg_check_modules(md REQUIRED IMPORTED_TARGET libmd)

ssf_library(ssf_import_renpy USES ssf_import ssf_check ssf_strings nlohmann_json::nlohmann_json PkgConfig::md)
