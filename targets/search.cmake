# Included by each toolchain file: libraries are found in its own folder, and never among the system's.

set(CMAKE_FIND_ROOT_PATH "${CMAKE_CURRENT_LIST_DIR}")
list(APPEND CMAKE_PREFIX_PATH "${CMAKE_CURRENT_LIST_DIR}")
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind INCLUDE LIBRARY PACKAGE)
    if(NOT DEFINED CMAKE_FIND_ROOT_PATH_MODE_${kind})
        set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
    endif()
endforeach()
if(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY STREQUAL ONLY)
    set(ENV{PKG_CONFIG_LIBDIR} "${CMAKE_CURRENT_LIST_DIR}/lib/pkgconfig")
    unset(ENV{PKG_CONFIG_PATH})
endif()
