ssf_python_tests(test_commands.py)

ssf_catch_test(saves USES ssf_test_support)
