find_package(Threads REQUIRED)

ssf_library(ssf_pack USES ssf_base ssf_ir)
target_link_libraries(ssf_pack PRIVATE ssf_fonts ssf_languages ssf_parse ssf_value ssf_zip Threads::Threads)
