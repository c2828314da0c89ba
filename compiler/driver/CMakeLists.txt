find_package(CLI11 REQUIRED)

ssf_library(ssf_driver USES ssf_base ssf_check)
target_link_libraries(ssf_driver PRIVATE CLI11::CLI11)
