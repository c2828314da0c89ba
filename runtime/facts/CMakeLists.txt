ssf_library(ssf_facts USES ssf_abi)
