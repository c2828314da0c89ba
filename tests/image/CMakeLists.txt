ssf_catch_test(image USES ssf_test_support)
