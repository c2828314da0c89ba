# Fonts, shaping, and Unicode's rules for breaking and ordering text.

set(drivers tt_driver t1_driver cff_driver t1cid_driver)
set(modules autofit_module psaux_module psnames_module pshinter_module sfnt_module)
set(renderers ft_smooth_renderer ft_raster1_renderer)
list(TRANSFORM drivers REPLACE ".+" "FT_USE_MODULE(FT_Driver_ClassRec, \\0_class)")
list(TRANSFORM modules REPLACE ".+" "FT_USE_MODULE(FT_Module_Class, \\0_class)")
list(TRANSFORM renderers REPLACE ".+" "FT_USE_MODULE(FT_Renderer_Class, \\0_class)")
string(JOIN "\n" modules ${drivers} ${modules} ${renderers})
file(CONFIGURE OUTPUT freetype_modules.h CONTENT "${modules}\n")
set(files autofit/autofit cff/cff cid/type1cid gzip/ftgzip psaux/psaux pshinter/pshinter psnames/psnames raster/raster
    sfnt/sfnt smooth/smooth truetype/truetype type1/type1 base/ftbase base/ftbbox base/ftbitmap base/ftdebug
    base/ftgasp base/ftglyph base/ftinit base/ftmm base/ftstroke base/ftsynth base/ftsystem)
list(TRANSFORM files REPLACE ".+" "src/\\0.c")
# Of its two licences we take the permissive one.
library(freetype FROM freetype MODULE freetype2 LICENCE docs/FTL.TXT USES png z
    FILES ${files} HEADERS include/* INTO freetype2 SEARCH
    OPTIONS -DFT2_BUILD_LIBRARY -DFT_CONFIG_OPTION_USE_PNG -DFT_CONFIG_OPTION_SYSTEM_ZLIB
        "-DFT_CONFIG_MODULES_H=\"${PROJECT_BINARY_DIR}/freetype_modules.h\"")

if(WIN32)
    set(mapping -include "${PROJECT_SOURCE_DIR}/utf8_paths.h")
elseif(NOT EMSCRIPTEN)
    set(mapping -DHAVE_MMAP -DHAVE_SYS_MMAN_H -DHAVE_UNISTD_H)
endif()
library(harfbuzz FROM harfbuzz LICENCE COPYING USES freetype
    FILES src/harfbuzz.cc HEADERS src/hb*.h INTO harfbuzz SEARCH
    OPTIONS -DHAVE_FREETYPE -DHAVE_FT_GET_VAR_BLEND_COORDINATES -DHAVE_FT_DONE_MM_VAR -DHAVE_FT_GET_TRANSFORM
        -DHB_NO_BUFFER_MESSAGE -DHB_NO_BUFFER_SERIALIZE -DHB_NO_BUFFER_VERIFY -DHB_NO_DRAW -DHB_NO_MATH
        -fno-exceptions -fno-rtti -fno-threadsafe-statics ${mapping})

library(SDL2_ttf FROM libsdl2-ttf LICENCE LICENSE.txt USES harfbuzz freetype SDL2
    FILES SDL_ttf.c HEADERS SDL_ttf.h INTO SDL2 OPTIONS -DTTF_USE_HARFBUZZ=1)

# ICU's data is 31 MB. icu_data.cmake keeps what the player reads.
string(JOIN | unused .*_cnv .*_titlecase_brkiter bytestriebuilder bytestrieiterator caniter dtintrv filterednormalizer2
    icuplug localematcher localeprioritylist locdistance locdspnm loclikelysubtags lsr messagepattern normlzr pluralmap
    propsvec punycode serv.* sharedobject simpleformatter static_unicode_sets ubiditransform ucasemap ucat ucnv.* ucurr
    uidna unifiedcache uniset_closure unorm unormcmp uset uset_props ushape usprep utrie utrie2_builder uts46)
library(icuuc FROM icu MODULE icu-uc LICENCE LICENSE
    FILES source/common/*.cpp HEADERS source/common/unicode INCLUDES source/common
    EXCEPT "${unused}"
    PUBLIC -DU_STATIC_IMPLEMENTATION
    OPTIONS -DU_COMMON_IMPLEMENTATION -DU_ENABLE_DYLOAD=0 -DU_CHARSET_IS_UTF8=1 -DUCONFIG_NO_CONVERSION=1
        -DUCONFIG_NO_FILE_IO=1 -DUCONFIG_NO_IDNA=1 -DUCONFIG_NO_SERVICE=1 -fno-exceptions)
# Its licence ends with those of its build scripts, which no game holds.
licence(icuuc "${SOURCES}/icu/LICENSE" WITHOUT "-+\n+File: aclocal.m4.*")
if(EMSCRIPTEN)
    set(apart "-DAPART=${prefix}/share/word_lists.dat")
endif()
add_custom_command(OUTPUT icu_data.c
    COMMAND "${CMAKE_COMMAND}" "-DICU=${SOURCES}/icu" ${apart} -P "${PROJECT_SOURCE_DIR}/icu_data.cmake"
    DEPENDS icu_data.cmake VERBATIM)
target_sources(icuuc PRIVATE "${PROJECT_BINARY_DIR}/icu_data.c")
