ssf_python_tests(test_maps.py)
