# The toolchain's data, put in the build tree's share/ and installed from there.

file(GLOB_RECURSE templates CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" templates/*)
foreach(file IN LISTS templates)
    configure_file("${file}" "ssf/${file}" COPYONLY)
endforeach()
configure_file(completion.bash bash-completion/completions/ssfc COPYONLY)

# `ssfc pack` ships these with every game: ours, and those of the header-only libraries that the runtime holds.
configure_file("${PROJECT_SOURCE_DIR}/LICENSE" ssf/licenses/ssf.txt COPYONLY)
file(CONFIGURE OUTPUT ssf/licenses/README.txt CONTENT "This game runs on SSF (ssf.txt).\n")
foreach(package libcli11-dev libfast-float-dev libxxhash-dev nlohmann-json3-dev)
    if(EXISTS /usr/share/doc/${package}/copyright)
        configure_file(/usr/share/doc/${package}/copyright ssf/licenses/${package}.txt COPYONLY)
    endif()
endforeach()

if(SSF_INSTALL)
    set(page "${CMAKE_CURRENT_BINARY_DIR}/man/man1/ssfc.1")
    add_custom_command(OUTPUT "${page}"
        COMMAND "${CMAKE_COMMAND}" "-DSSFC=$<TARGET_FILE:ssfc>" "-DOUTPUT=${page}" -P man_page.cmake
        DEPENDS ssfc ssfc-play man_page.cmake ssfc.1.in
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
        COMMENT "Writing the man page"
        VERBATIM)
    add_custom_target(ssf_man_page ALL DEPENDS "${page}")
    add_dependencies(ssf_toolchain ssf_man_page)

    foreach(folder bash-completion man ssf)
        install(DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${folder}" DESTINATION share)
    endforeach()
    install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs/" DESTINATION share/doc/ssf)
    install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION share/doc/ssf RENAME copyright)
endif()
