ssf_catch_test(ir USES ssf_analyze ssf_test_support)
