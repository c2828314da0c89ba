add_library(ssf_abi INTERFACE)
target_include_directories(ssf_abi INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_compile_features(ssf_abi INTERFACE cxx_std_20)
