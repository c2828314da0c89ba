ssf_library(ssf_ir USES ssf_base ssf_abi ssf_verify)
