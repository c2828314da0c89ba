ssf_library(ssf_verify USES ssf_abi ssf_value)
