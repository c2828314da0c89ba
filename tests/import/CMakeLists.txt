ssf_python_tests(test_command.py Command)
ssf_python_tests(test_ink.py InkRoutes InkScripts)
