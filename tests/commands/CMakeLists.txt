if(NOT MSVC)
    ssf_python_tests(test_handlers.py)
endif()
