add_library(ssf_ast INTERFACE)
target_link_libraries(ssf_ast INTERFACE ssf_base)
