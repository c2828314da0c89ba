ssf_catch_test(headless USES ssf_test_support)
