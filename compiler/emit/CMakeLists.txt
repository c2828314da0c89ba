ssf_library(ssf_emit USES ssf_ir)
