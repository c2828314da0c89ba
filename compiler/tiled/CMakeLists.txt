find_package(nlohmann_json REQUIRED)
pkg_check_modules(tiled REQUIRED IMPORTED_TARGET GLOBAL pugixml libzstd zlib)
ssf_library(ssf_tiled USES ssf_base ssf_abi ssf_value)
target_link_libraries(ssf_tiled PRIVATE PkgConfig::tiled nlohmann_json::nlohmann_json)
