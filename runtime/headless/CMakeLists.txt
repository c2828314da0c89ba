ssf_library(ssf_headless USES ssf_core $<TARGET_NAME_IF_EXISTS:ssf_windows>)
# The linker takes these two only when nothing earlier defines them, so each needs an object file of its own.
set_source_files_properties(main.cpp default_setup.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
ssf_keep_small(ssf_headless FAST simple_line.cpp)
