find_package(fmt REQUIRED)
ssf_library(ssf_base USES ssf_value ssf_video PkgConfig::utf8proc fmt::fmt)
