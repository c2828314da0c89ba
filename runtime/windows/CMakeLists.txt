# Every Windows program links the whole of this, since nothing calls its manifest or its start.
enable_language(RC)
ssf_library(ssf_windows)
target_sources(ssf_windows PRIVATE manifest.rc)
set_source_files_properties(manifest.rc PROPERTIES OBJECT_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/manifest.xml")
target_include_directories(ssf_windows PRIVATE .)
set_target_properties(ssf_windows PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
# The stack is as large as on Linux, which the limits on nesting count on.
target_link_options(ssf_windows INTERFACE "-L${PROJECT_BINARY_DIR}/lib"
    -Wl,--whole-archive,-lssf_windows,--no-whole-archive,--stack,8388608,--wrap=mbrtowc)
