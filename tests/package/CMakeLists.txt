if(SSF_INSTALL AND SSF_WINDOW)
    ssf_python_tests(test_install.py Commands FindPackage Sources)
    ssf_python_tests(test_pack.py Pack)
    # It builds SSF again, so it should start first.
    set_tests_properties(package/Sources PROPERTIES COST 1000)
endif()
