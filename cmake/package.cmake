# What users build against: the runtime's archives and headers, the CMake package and the pkg-config files.
# The build tree is laid out like the install, so `ssfc` finds lib/ and include/ beside its bin/ in both.

# Our archives in link order, and the pkg-config modules that they need.
set(headless_archives ssf_headless ssf_core ssf_match ssf_value)
set(headless_modules libpcre2-8 libutf8proc)
set(window_archives ssf_sdl_main ssf_sdl ssf_fonts ssf_languages ssf_zip ${headless_archives})
set(window_modules sdl2 SDL2_image SDL2_ttf ${sound_modules} ${font_modules} icu-uc zlib ${headless_modules})
set(headless_package ssf-headless)
set(window_package ssf)

# Archives built with a sanitizer link only with its runtime.
string(REGEX MATCHALL "-fsanitize=[a-z,]+|--coverage" linker_options "${CMAKE_CXX_FLAGS}")
if(linker_options)
    # They are also very large, so games get any faster linker that this build has.
    string(REGEX MATCH "-fuse-ld=[a-z]+" linker "${CMAKE_EXE_LINKER_FLAGS}")
    list(APPEND linker_options ${linker})
endif()
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    list(APPEND linker_options -Wl,--gc-sections)
elseif(MINGW)
    get_target_property(windows_options ssf_windows INTERFACE_LINK_OPTIONS)
    list(FILTER windows_options EXCLUDE REGEX "^-L")
    list(APPEND linker_options ${windows_options} -Wl,--gc-sections,--no-insert-timestamp)
    set(window_linker_options -mwindows)
endif()

set(players headless)
if(TARGET ssf_sdl_main)
    list(APPEND players window)
endif()

foreach(player IN LISTS players)
    set(archives ${${player}_archives})
    set_target_properties(${archives} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/lib>")
    pkg_check_modules(ssf_${player}_needs REQUIRED QUIET ${${player}_modules})
    set(${player}_include_dirs ${ssf_${player}_needs_INCLUDE_DIRS})
    set(${player}_link_items ${ssf_${player}_needs_LDFLAGS} ${linker_options} ${${player}_linker_options})
    if(SSF_TARGET)
        # The libraries are installed with us, and may then be moved.
        list(TRANSFORM ${player}_include_dirs REPLACE "^.*/include" include)
        list(FILTER ${player}_link_items EXCLUDE REGEX "^-L")
        set(${player}_definitions ${ssf_${player}_needs_CFLAGS_OTHER})
    endif()
    list(JOIN ssf_${player}_needs_CFLAGS " " ${player}_compile_flags)
    list(JOIN archives " " ${player}_archive_names)
    list(JOIN ${player}_link_items " " ${player}_link_flags)

    add_dependencies(ssf_toolchain ${archives})
    add_library(ssf_${player}_player INTERFACE)
    target_link_libraries(ssf_${player}_player INTERFACE ${archives} ${linker_options})
    add_library(ssf::${player} ALIAS ssf_${player}_player)

    list(TRANSFORM archives PREPEND -l OUTPUT_VARIABLE libs)
    string(JOIN " " libs ${libs} ${linker_options} ${${player}_linker_options})
    string(JOIN " " requires ${${player}_modules})
    configure_file(cmake/ssf.pc.in lib/pkgconfig/${${player}_package}.pc @ONLY)
    if(SSF_INSTALL)
        install(TARGETS ${archives} ARCHIVE DESTINATION lib)
    endif()
endforeach()
configure_file(compiler/driver/build_settings.h.in compiler/driver/build_settings.h @ONLY)

file(GLOB public_headers CONFIGURE_DEPENDS runtime/*/include/ssf/*.h)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include/ssf")
foreach(header IN LISTS public_headers)
    cmake_path(GET header FILENAME name)
    file(CREATE_LINK "${header}" "${PROJECT_BINARY_DIR}/include/ssf/${name}" SYMBOLIC COPY_ON_ERROR)
endforeach()

set(ssfc_path "bin/ssfc${CMAKE_EXECUTABLE_SUFFIX}")
if(SSF_TARGET)
    # From lib/ssf/TARGET/.
    set(ssfc_path ../../../bin/ssfc)
endif()
include(CMakePackageConfigHelpers)
set(package_folder "${PROJECT_BINARY_DIR}/lib/cmake/ssf")
write_basic_package_version_file("${package_folder}/ssfConfigVersion.cmake" COMPATIBILITY SameMinorVersion)
configure_file(cmake/ssfConfig.cmake.in "${package_folder}/ssfConfig.cmake" @ONLY)
configure_file(cmake/stories.cmake "${package_folder}/stories.cmake" COPYONLY)

if(TARGET ssfc)
    add_executable(ssf::ssfc ALIAS ssfc)
endif()
include(cmake/stories.cmake)

if(SSF_INSTALL)
    install(FILES ${public_headers} DESTINATION include/ssf)
    install(DIRECTORY "${PROJECT_BINARY_DIR}/lib/cmake" "${PROJECT_BINARY_DIR}/lib/pkgconfig" DESTINATION lib)
    # Whichever players scripts/players has built.
    install(DIRECTORY "${PROJECT_BINARY_DIR}/lib/ssf" DESTINATION lib USE_SOURCE_PERMISSIONS OPTIONAL)
endif()
