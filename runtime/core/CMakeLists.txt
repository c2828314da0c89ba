ssf_library(ssf_core USES ssf_abi ssf_value ssf_match)
