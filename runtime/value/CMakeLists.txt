ssf_library(ssf_value USES PkgConfig::utf8proc)
