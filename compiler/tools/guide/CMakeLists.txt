ssf_library(ssf_guide USES ssf_analyze ssf_check)
