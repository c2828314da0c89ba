# Writes icu_data.c, with the part of ICU's data that the player reads.

file(GLOB whole "${ICU}/source/data/in/icudt*l.dat")
cmake_path(GET whole FILENAME name)
string(REGEX MATCH "icudt[0-9]+" symbol "${name}")

execute_process(COMMAND /usr/sbin/icupkg --list "${whole}" OUTPUT_VARIABLE items COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" ";" items "${items}")
# Rules for breaking, with the word lists of scripts that have no spaces; the properties of characters; and the names
# of languages.
list(FILTER items EXCLUDE REGEX "^(brkitr/.*|lang/.*|uemoji\\.icu|ulayout\\.icu|likelySubtags\\.res|nfkc\\.nrm)$")
list(APPEND items brkitr/cjdict.dict)
list(JOIN items "\n" items)
file(WRITE icu_unused.txt "${items}\n")
execute_process(COMMAND /usr/sbin/icupkg --ignore-deps --remove icu_unused.txt "${whole}" "${name}"
    COMMAND_ERROR_IS_FATAL ANY)

file(READ "${name}" bytes HEX)
string(REGEX REPLACE ".." "\\\\x\\0" bytes "${bytes}")
file(WRITE icu_data.c "_Alignas(16) const char ${symbol}_dat[] = \"${bytes}\";\n")
