if(SSF_INSTALL AND SSF_WINDOW)
    ssf_python_tests(test_install.py EXCEPT Sources)
    ssf_python_tests(test_pack.py)
endif()

option(SSF_TEST_FROM_SOURCES "Add the test package/Sources, which builds SSF again inside a game's project" OFF)
if(SSF_TEST_FROM_SOURCES)
    ssf_python_tests(test_install.py EXCEPT Commands FindPackage)
    # It is the longest, so it should start first.
    set_tests_properties(package/Sources PROPERTIES COST 1000)
endif()
