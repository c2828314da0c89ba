# Included by each toolchain file: libraries are found in its own folder, and never among the system's.

# SDL must see the system's, to learn the names that it will open them by.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES SSF_SYSTEM_LIBRARIES)
if(SSF_SYSTEM_LIBRARIES)
    return()
endif()

set(CMAKE_FIND_ROOT_PATH "${CMAKE_CURRENT_LIST_DIR}")
list(APPEND CMAKE_PREFIX_PATH "${CMAKE_CURRENT_LIST_DIR}")
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind INCLUDE LIBRARY PACKAGE)
    set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
set(ENV{PKG_CONFIG_LIBDIR} "${CMAKE_CURRENT_LIST_DIR}/lib/pkgconfig")
unset(ENV{PKG_CONFIG_PATH})
