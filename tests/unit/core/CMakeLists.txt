if(NOT TARGET ssf_jit)
    return()
endif()

ssf_catch_test(core USES ssf_test_support)
