# Writes declarations.inc, which is stdlib/stage.ssf's commands as C++. For
#     command hide(name: sprite, fade: duration = 0) ambient
# it has a struct `args::hide` with the members `name()` and `fade()`, and an entry in SSF_COMMANDS.
# As a script: cmake -Dstage_file=IN -Ddeclarations_file=OUT -P declarations.cmake

file(READ "${stage_file}" text)
string(REGEX REPLACE "//[^\n]*" "" text "\n${text}")
string(REGEX MATCHALL "\ncommand[^)]*\\)[^\n]*" commands "${text}")

set(structs "")
set(names "")
foreach(command IN LISTS commands)
    if(NOT command MATCHES "^\ncommand ([a-z_0-9]+)\\((.*)\\) (ambient|story_only)( |$)")
        message(FATAL_ERROR "${stage_file}: expected `command NAME(…)`, then `ambient` or `story_only`:${command}")
    endif()
    string(APPEND names " X(${CMAKE_MATCH_1})")
    string(APPEND structs "struct ${CMAKE_MATCH_1} {\n    const Call& call;\n")
    string(REPLACE "," ";" parameters "${CMAKE_MATCH_2}")
    set(position 0)
    foreach(parameter IN LISTS parameters)
        if(NOT parameter MATCHES "^[ \n]*([a-z_0-9]+): ([a-z_]+)( = (.+))?$")
            message(FATAL_ERROR "${stage_file}: cannot read `${parameter}` in ${command}")
        endif()
        set(value "call.get<${CMAKE_MATCH_2}_type>(${position})")
        if("${CMAKE_MATCH_4}" STREQUAL "")
            set(value "${value}.value_or(${CMAKE_MATCH_2}_type{})")
        elseif(NOT "${CMAKE_MATCH_4}" STREQUAL "none")
            set(value "${value}.value_or(${CMAKE_MATCH_4})")
        endif()
        string(APPEND structs "    auto ${CMAKE_MATCH_1}() const { return ${value}; }\n")
        math(EXPR position "${position} + 1")
    endforeach()
    string(APPEND structs "};\n")
endforeach()

file(CONFIGURE OUTPUT "${declarations_file}" CONTENT "@structs@#define SSF_COMMANDS(X)@names@\n" @ONLY)
