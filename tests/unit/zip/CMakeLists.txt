ssf_catch_test(zip USES ssf_pack ssf_zip)
