# cmake -DSSFC=… -DOUTPUT=… -P man_page.cmake
# Fills ssfc.1.in from what ssfc's own help says, so that the two cannot differ.

function(ask_ssfc result)
    execute_process(COMMAND "${SSFC}" ${ARGN} OUTPUT_VARIABLE text)
    set(${result} "${text}" PARENT_SCOPE)
endfunction()

function(describe command)
    ask_ssfc(help ${command} --help)
    string(REPLACE "\\" "\\e" help "${help}")
    string(REGEX REPLACE "\n  -h,--help[^\n]*" "" help "${help}")
    string(REGEX REPLACE "^([^\n]*)\nUsage: ([^\n]*)" ".SS \\2\n\\1." help "${help}")
    # A long option has its help on the next line.
    string(REGEX REPLACE "\n    +" "  " help "${help}")
    string(REGEX REPLACE "\n  (([^ \n]+ )*[^ \n]+)  +" "\n.TP\n\\\\fB\\1\\\\fR\n\\\\&" help "${help}")
    string(REGEX REPLACE "\n(Arguments|Options):" "" help "${help}")
    string(REGEX REPLACE "\n\n+\\.TP" "\n.TP" help "${help}")
    string(STRIP "${help}" help)
    string(REGEX REPLACE "\n\n+" "\n.PP\n" help "${help}")
    string(REPLACE "-" "\\-" help "${help}")
    set(commands "${commands}${help}\n" PARENT_SCOPE)
endfunction()

ask_ssfc(usage --help)
ask_ssfc(version --version)
string(STRIP "${version}" version)
string(REGEX MATCHALL "\n  [a-z]+" names "${usage}")
list(TRANSFORM names STRIP)
foreach(name STORY ${names})
    describe(${name})
endforeach()
configure_file(ssfc.1.in "${OUTPUT}" @ONLY)
file(TOUCH "${OUTPUT}")
