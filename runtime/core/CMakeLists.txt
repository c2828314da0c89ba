ssf_library(ssf_core USES ssf_abi ssf_value ssf_match)
ssf_keep_small(ssf_core FAST machine.cpp value_ops.cpp)
