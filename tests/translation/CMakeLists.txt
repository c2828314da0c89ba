ssf_python_tests(test_translation.py)
