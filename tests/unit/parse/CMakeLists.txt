ssf_catch_test(parse USES ssf_parse)
