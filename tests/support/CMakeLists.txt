ssf_library(ssf_test_support USES ssf_check ssf_parse ssf_headless ssf_image_writer $<TARGET_NAME_IF_EXISTS:ssf_jit>)
target_compile_options(ssf_test_support PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
