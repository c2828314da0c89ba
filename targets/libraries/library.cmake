# What each library leaves in the prefix: an archive, its headers, a pkg-config file and its licence.

# licence(NAME FILE… [WITHOUT regex]): the notices that must ship with a program that holds the library.
function(licence name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" WITHOUT "")
    set(notices "")
    foreach(file IN LISTS arg_UNPARSED_ARGUMENTS)
        file(READ "${file}" text)
        if(arg_WITHOUT)
            string(REGEX REPLACE "${arg_WITHOUT}" "" text "${text}")
        endif()
        string(APPEND notices "${text}\n")
    endforeach()
    file(CONFIGURE OUTPUT "${prefix}/share/licenses/${name}.txt" CONTENT "@notices@" @ONLY)
endfunction()

# pkg_config(NAME [MODULE name] [USES library…] [CFLAGS flag…] [LIBS flag…])
function(pkg_config name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" MODULE "USES;CFLAGS;LIBS")
    if(NOT arg_MODULE)
        set(arg_MODULE ${name})
    endif()
    set_property(GLOBAL PROPERTY module_of_${name} ${arg_MODULE})
    set(requires "")
    foreach(used IN LISTS arg_USES)
        get_property(module GLOBAL PROPERTY module_of_${used})
        string(APPEND requires " ${module}")
    endforeach()
    list(JOIN arg_CFLAGS " " cflags)
    list(JOIN arg_LIBS " " libs)
    file(CONFIGURE OUTPUT "${prefix}/lib/pkgconfig/${arg_MODULE}.pc" @ONLY CONTENT [[
prefix=${pcfiledir}/../..

Name: @name@
Description: A static library for games made with SSF
Version: 0
Requires:@requires@
Cflags: -I${prefix}/include @cflags@
Libs: -L${prefix}/lib -l@name@ @libs@
]])
endfunction()

# library(NAME FROM source-package [MODULE pkg-config-name] LICENCE file… FILES glob… [EXCEPT regex] [UNITY]
#         HEADERS glob… [INTO folder [SEARCH]] [USES library…] [INCLUDES folder…] [OPTIONS flag…] [PUBLIC flag…]
#         [LIBS flag…])
# Paths start at the source package. Headers go to include/ or to its folder INTO; with SEARCH, users search that too.
function(library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "SEARCH;UNITY" "FROM;MODULE;EXCEPT;INTO"
        "LICENCE;FILES;HEADERS;USES;INCLUDES;OPTIONS;PUBLIC;LIBS")
    foreach(paths LICENCE FILES HEADERS INCLUDES)
        list(TRANSFORM arg_${paths} PREPEND "${SOURCES}/${arg_FROM}/")
    endforeach()
    file(GLOB files ${arg_FILES})
    if(arg_EXCEPT)
        list(FILTER files EXCLUDE REGEX "/(${arg_EXCEPT})\\.[a-z]+$")
    endif()
    add_library(${name} STATIC ${files})
    set_target_properties(${name} PROPERTIES UNITY_BUILD ${arg_UNITY} UNITY_BUILD_BATCH_SIZE 0)
    target_include_directories(${name} BEFORE PRIVATE ${arg_INCLUDES})
    target_compile_options(${name} PRIVATE ${arg_OPTIONS} PUBLIC ${arg_PUBLIC})
    target_link_libraries(${name} PUBLIC ${arg_USES})

    if(arg_HEADERS)
        file(GLOB headers ${arg_HEADERS})
        file(COPY ${headers} DESTINATION "${prefix}/include/${arg_INTO}")
    endif()
    if(arg_SEARCH)
        target_include_directories(${name} PUBLIC "${prefix}/include/${arg_INTO}")
        list(APPEND arg_PUBLIC "-I\${prefix}/include/${arg_INTO}")
    endif()
    pkg_config(${name} MODULE ${arg_MODULE} USES ${arg_USES} CFLAGS ${arg_PUBLIC} LIBS ${arg_LIBS})
    licence(${name} ${arg_LICENCE})
endfunction()

# header_only(PATH…): takes these paths under /usr as they are, since they suit every target.
function(header_only)
    foreach(path IN LISTS ARGN)
        cmake_path(GET path PARENT_PATH folder)
        file(COPY "/usr/${path}" DESTINATION "${prefix}/${folder}")
    endforeach()
endfunction()

# cmake_package(PACKAGE TARGET LIBRARY [LINE…]): lets find_package(PACKAGE) find the library as TARGET.
function(cmake_package package target name)
    list(JOIN ARGN "\n" more)
    file(CONFIGURE OUTPUT "${prefix}/lib/cmake/${package}/${package}Config.cmake" @ONLY CONTENT [[
pkg_check_modules(@name@_library REQUIRED IMPORTED_TARGET GLOBAL @name@)
if(NOT TARGET @target@)
    add_library(@target@ ALIAS PkgConfig::@name@_library)
endif()
@more@
]])
endfunction()
