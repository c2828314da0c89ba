find_package(nlohmann_json REQUIRED)
pkg_check_modules(md REQUIRED IMPORTED_TARGET libmd)

ssf_library(ssf_import_renpy USES ssf_import ssf_check ssf_strings nlohmann_json::nlohmann_json PkgConfig::md)
file(GLOB look CONFIGURE_DEPENDS look/*.cpp)
target_sources(ssf_import_renpy PRIVATE ${look})
