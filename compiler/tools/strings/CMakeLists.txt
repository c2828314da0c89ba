ssf_library(ssf_strings USES ssf_check ssf_languages ssf_parse)
