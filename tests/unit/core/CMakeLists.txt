ssf_catch_test(core USES ssf_test_support)
