ssf_python_tests(test_command.py)
ssf_python_tests(test_ink.py)
ssf_python_tests(test_renpy.py)
ssf_python_tests(test_renpy_look.py)
