ssf_catch_test(explore USES ssf_analyze ssf_explore ssf_test_support)
ssf_python_tests(test_explore.py Explore StartAt Graph)
