ssf_catch_test(explore USES ssf_explore ssf_guide ssf_test_support)
ssf_python_tests(test_explore.py)
