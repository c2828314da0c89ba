ssf_python_tests(test_translation.py Playing Updating Mistakes Agreement Screens Voice)
