ssf_library(ssf_graph USES ssf_ir ssf_parse ssf_value)
