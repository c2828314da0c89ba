ssf_library(ssf_languages)
ssf_keep_small(ssf_languages)
