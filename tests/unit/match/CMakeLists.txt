ssf_catch_test(match USES ssf_match)
