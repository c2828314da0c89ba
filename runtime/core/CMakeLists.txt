ssf_library(ssf_core USES ssf_abi ssf_value ssf_match)
file(GLOB parts CONFIGURE_DEPENDS machine/*.cpp stage/*.cpp history/*.cpp saves/*.cpp host/*.cpp)
target_sources(ssf_core PRIVATE ${parts})
ssf_keep_small(ssf_core FAST machine/machine.cpp machine/value_ops.cpp)
