ssf_library(ssf_import USES ssf_base ssf_parse ssf_value)
add_subdirectory(ink)
add_subdirectory(renpy)
