ssf_python_tests(test_commands.py Release Patch Streams)

if(NOT TARGET ssf_jit)
    return()
endif()

ssf_catch_test(saves USES ssf_test_support)
