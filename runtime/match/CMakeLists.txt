pkg_check_modules(pcre2 REQUIRED IMPORTED_TARGET GLOBAL libpcre2-8)

ssf_library(ssf_match USES ssf_value PkgConfig::pcre2)
ssf_keep_small(ssf_match)
