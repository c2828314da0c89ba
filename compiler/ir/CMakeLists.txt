add_library(ssf_ir INTERFACE)
target_link_libraries(ssf_ir INTERFACE ssf_base ssf_abi)
