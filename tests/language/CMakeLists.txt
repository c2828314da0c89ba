# GROUP/NAME.ssf, or the folder GROUP/NAME, is a story. GROUP/NAME.play and GROUP/NAME.ANYTHING.play are its
# transcripts. Each is played on every back end, and through C++ with a save and a load at every pause.

file(GLOB transcripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*.play)
set(backends interpreter)
if(TARGET ssf_jit)
    list(APPEND backends jit)
endif()
set(sources "")
set(declarations "")
set(rows "")
foreach(transcript IN LISTS transcripts)
    string(REGEX MATCH "^[^.]*" name "${transcript}")
    string(MAKE_C_IDENTIFIER "${name}" symbol)
    set(story "${CMAKE_CURRENT_SOURCE_DIR}/${name}")
    if(IS_DIRECTORY "${story}")
        file(GLOB_RECURSE inputs "${story}/*")
    else()
        string(APPEND story .ssf)
        set(inputs "${story}")
    endif()

    set(source "${CMAKE_CURRENT_BINARY_DIR}/stories/${symbol}.cpp")
    if(NOT source IN_LIST sources)
        add_custom_command(OUTPUT "${source}.stamp" BYPRODUCTS "${source}"
            COMMAND "${CMAKE_COMMAND}" -D "SSFC=$<TARGET_FILE:ssfc>" -D "STORY=${story}" -D "SOURCE=${source}"
                -D NAME=${symbol} -P "${CMAKE_CURRENT_SOURCE_DIR}/emit.cmake"
            DEPENDS ssfc ${inputs}
            VERBATIM)
        list(APPEND sources "${source}" "${source}.stamp")
        string(APPEND declarations "namespace ${symbol} { extern const ssf::abi::Story story; }\n")
        string(APPEND rows "        {\"${name}\", &${symbol}::story},\n")
    endif()

    string(REGEX REPLACE "\\.play$" "" test "language/${transcript}")
    set(transcript "${CMAKE_CURRENT_SOURCE_DIR}/${transcript}")
    add_test(NAME ${test}/cpp COMMAND language_test ${name} "${transcript}")
    foreach(backend IN LISTS backends)
        add_test(NAME ${test}/${backend}
            COMMAND ssfc test --backend ${backend} --allow-missing-assets "${story}" "${transcript}")
    endforeach()
endforeach()

# All the stories share one program, since a link for each would take minutes.
configure_file(stories.cpp.in stories.cpp @ONLY)
add_executable(language_test main.cpp "${CMAKE_CURRENT_BINARY_DIR}/stories.cpp" ${sources})
ssf_configure(language_test)
set_target_properties(language_test PROPERTIES UNITY_BUILD OFF)
target_link_libraries(language_test PRIVATE ssf_headless ssf_base)
