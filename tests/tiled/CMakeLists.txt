ssf_catch_test(tiled USES ssf_check PkgConfig::tiled)
