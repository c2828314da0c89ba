ssf_library(ssf_dump USES ssf_ir ssf_value)
