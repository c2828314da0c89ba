ssf_catch_test(font_folders USES ssf_base ssf_fonts)
