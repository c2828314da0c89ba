find_package(Threads REQUIRED)
ssf_library(ssf_explore USES ssf_headless ssf_facts Threads::Threads)
