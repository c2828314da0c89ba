ssf_library(ssf_facts)
