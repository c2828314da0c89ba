ssf_library(ssf_check USES ssf_ast ssf_ir ssf_tiled ssf_value ssf_match)
