ssf_library(ssf_emit USES ssf_ir)
find_package(Threads REQUIRED)
target_link_libraries(ssf_emit PRIVATE Threads::Threads)
