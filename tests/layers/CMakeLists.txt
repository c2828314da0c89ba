ssf_python_tests(test_layers.py)
