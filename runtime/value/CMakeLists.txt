ssf_library(ssf_value USES ssf_abi PkgConfig::utf8proc)
ssf_keep_small(ssf_value FAST hash.cpp)
