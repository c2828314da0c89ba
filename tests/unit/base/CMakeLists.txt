ssf_catch_test(base USES ssf_base)
