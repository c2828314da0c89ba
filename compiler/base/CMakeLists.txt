find_package(fmt REQUIRED)
ssf_library(ssf_base USES PkgConfig::utf8proc fmt::fmt)
