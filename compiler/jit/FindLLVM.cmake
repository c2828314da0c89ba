# LLVM's own CMake package needs a C compiler and several unrelated libraries. Only its C interface is used here.
find_program(LLVM_CONFIG NAMES llvm-config-14 llvm-config DOC "llvm-config of the LLVM to use")
if(LLVM_CONFIG)
    foreach(fact version includedir libdir)
        execute_process(COMMAND "${LLVM_CONFIG}" --${fact} OUTPUT_VARIABLE llvm_${fact} OUTPUT_STRIP_TRAILING_WHITESPACE)
    endforeach()
    string(REGEX MATCH "^[0-9]+" llvm_major "${llvm_version}")
    find_path(LLVM_INCLUDE_DIR llvm-c/LLJIT.h PATHS "${llvm_includedir}" NO_DEFAULT_PATH)
    find_library(LLVM_LIBRARY NAMES LLVM-${llvm_major} LLVM LLVM-C PATHS "${llvm_libdir}" NO_DEFAULT_PATH)
endif()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(LLVM REQUIRED_VARS LLVM_LIBRARY LLVM_INCLUDE_DIR VERSION_VAR llvm_major)
