ssf_python_tests(test_limits.py)
