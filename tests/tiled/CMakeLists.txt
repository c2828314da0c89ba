ssf_catch_test(tiled USES ssf_check PkgConfig::tiled)
ssf_python_tests(test_tiled.py)
