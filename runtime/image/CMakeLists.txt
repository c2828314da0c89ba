ssf_library(ssf_image USES ssf_abi ssf_value ssf_verify)
# In every kind of build, since a story may loop hundreds of millions of times before it is stopped.
set_source_files_properties(interpreter.cpp PROPERTIES COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O2>")

# An image means what these files declare, so a player refuses one that was made from other declarations.
set(declarations "${PROJECT_VERSION}")
foreach(file runtime/abi/include/ssf/abi.h runtime/abi/bytecode.h runtime/abi/ops.h runtime/abi/roles.h
    runtime/abi/funcs.h runtime/abi/include/ssf/elements.h stdlib/stage.ssf)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${file}")
    file(READ "${PROJECT_SOURCE_DIR}/${file}" text)
    string(REGEX REPLACE "//[^\n]*|[ \t\r\n]+" "" text "${text}")
    string(APPEND declarations "${text}")
endforeach()
string(SHA1 hash "${declarations}")
string(SUBSTRING "${hash}" 0 8 hash)
target_compile_definitions(ssf_image PRIVATE SSF_DECLARATIONS=0x${hash}U)
