ssf_catch_test(fmt USES ssf_fmt ssf_test_support)
