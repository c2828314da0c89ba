pkg_check_modules(libzip REQUIRED IMPORTED_TARGET GLOBAL libzip)

ssf_library(ssf_pack USES ssf_base ssf_ir)
target_link_libraries(ssf_pack PRIVATE ssf_languages ssf_parse ssf_value PkgConfig::libzip)
