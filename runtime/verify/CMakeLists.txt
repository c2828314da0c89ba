ssf_library(ssf_verify USES ssf_abi ssf_value)
# A player is built for size, but this runs at each start, for every op.
target_compile_options(ssf_verify PRIVATE "$<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O2>")
