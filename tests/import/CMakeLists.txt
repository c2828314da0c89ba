ssf_python_tests(test_command.py Command)
ssf_python_tests(test_ink.py InkRoutes InkScripts)
ssf_python_tests(test_renpy.py Flow Words Python Losses Files TheQuestion)
ssf_python_tests(test_renpy_look.py RenpyLook)
