pkg_check_modules(zlib REQUIRED IMPORTED_TARGET GLOBAL zlib)

ssf_library(ssf_zip USES PkgConfig::zlib)
ssf_keep_small(ssf_zip)
