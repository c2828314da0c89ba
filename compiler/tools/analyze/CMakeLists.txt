ssf_library(ssf_analyze USES ssf_ir ssf_value ssf_facts)
