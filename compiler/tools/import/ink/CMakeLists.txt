ssf_library(ssf_import_ink USES ssf_check ssf_import)

file(READ support.ssf support)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS support.ssf)
configure_file(support_text.h.in support_text.h @ONLY)
target_include_directories(ssf_import_ink PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
