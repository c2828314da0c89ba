if(NOT TARGET ssf_jit)
    return()
endif()

ssf_catch_test(headless USES ssf_test_support)
