ssf_library(ssf_fmt USES ssf_parse ssf_value)
