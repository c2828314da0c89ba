option(SSF_LIBFUZZER "Link the fuzz targets with libFuzzer, as scripts/fuzz does" OFF)

add_library(ssf_seeded_fuzzer STATIC EXCLUDE_FROM_ALL seeded_main.cpp)
ssf_configure(ssf_seeded_fuzzer)
target_link_libraries(ssf_seeded_fuzzer PUBLIC ssf_base)

function(ssf_fuzzer name rounds)
    add_executable(${name}_fuzzer ${name}_target.cpp)
    ssf_configure(${name}_fuzzer)
    target_link_libraries(${name}_fuzzer PRIVATE ${ARGN})
    if(SSF_LIBFUZZER)
        target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
        return()
    endif()
    target_link_libraries(${name}_fuzzer PRIVATE ssf_seeded_fuzzer)
    add_test(NAME fuzz/${name}
        COMMAND ${name}_fuzzer ${rounds} stdlib examples tests/language tests/fuzz/findings
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endfunction()

ssf_fuzzer(lexer 1000 ssf_parse ssf_grammar_lexer)
ssf_fuzzer(story 500 ssf_parse ssf_check ssf_emit)

# Their seeded rounds are among the tests of saves and of images.
if(SSF_LIBFUZZER)
    ssf_fuzzer(save 0 ssf_test_support)
    target_sources(save_fuzzer PRIVATE ../saves/sample.cpp)
    target_compile_definitions(save_fuzzer PRIVATE SSF_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    ssf_fuzzer(image 0 ssf_test_support)
    target_sources(image_fuzzer PRIVATE ../image/trial.cpp)
    target_compile_definitions(image_fuzzer PRIVATE SSF_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endif()
