ssf_library(ssf_explore USES ssf_headless ssf_facts)
