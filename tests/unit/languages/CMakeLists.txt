ssf_catch_test(languages USES ssf_languages)
