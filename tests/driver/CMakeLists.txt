ssf_python_tests(test_driver.py Calls Output Check Build New Completion)
set_tests_properties(driver/New PROPERTIES LABELS no-jit)
ssf_python_tests(test_fmt.py Format)
ssf_python_tests(test_data.py Data)
