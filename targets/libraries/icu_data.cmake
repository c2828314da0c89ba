# Writes icu_data.c, with the part of ICU's data that the player reads. For a browser, which has its own names for
# languages, it leaves those out, and puts the word lists in the file APART.

file(GLOB whole "${ICU}/source/data/in/icudt*l.dat")
cmake_path(GET whole FILENAME name)
string(REGEX MATCH "icudt[0-9]+" symbol "${name}")

execute_process(COMMAND /usr/sbin/icupkg --list "${whole}" OUTPUT_VARIABLE all COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" ";" all "${all}")

function(keep_only pattern)
    list(FILTER all EXCLUDE REGEX "^(${pattern})$")
    list(JOIN all "\n" unused)
    file(WRITE icu_unused.txt "${unused}\n")
    execute_process(COMMAND /usr/sbin/icupkg --ignore-deps --remove icu_unused.txt "${whole}" "${name}"
        COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# For the scripts that have no spaces between words.
set(word_lists "brkitr/(burmese|khmer|lao|thai)dict\\.dict")
# Rules for breaking, and the properties of characters.
set(kept "brkitr/.*\\.(brk|res)|uemoji\\.icu|ulayout\\.icu|likelySubtags\\.res|nfkc\\.nrm")
if(APART)
    keep_only("${word_lists}")
    file(COPY_FILE "${name}" "${APART}")
    keep_only("${kept}")
else()
    keep_only("${kept}|${word_lists}|lang/.*")
endif()

file(READ "${name}" bytes HEX)
string(REGEX REPLACE ".." "\\\\x\\0" bytes "${bytes}")
file(WRITE icu_data.c "_Alignas(16) const char ${symbol}_dat[] = \"${bytes}\";\n")
