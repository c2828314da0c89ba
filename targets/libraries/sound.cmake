# Decoders.

foreach(bits 16 32 64)
    set(SIZE${bits} int${bits}_t)
    set(USIZE${bits} uint${bits}_t)
endforeach()
set(INCLUDE_INTTYPES_H 0)
set(INCLUDE_STDINT_H 1)
set(INCLUDE_SYS_TYPES_H 0)
configure_file("${SOURCES}/libogg/include/ogg/config_types.h.in" "${prefix}/include/ogg/config_types.h" @ONLY)
library(ogg FROM libogg LICENCE COPYING FILES src/*.c HEADERS include/ogg/*.h INTO ogg)

library(opus FROM opus LICENCE COPYING
    FILES celt/*.c silk/*.c src/*.c
    EXCEPT ".*(demo|compare|encoder|enc_API|NSQ|NSQ_del_dec|control_codec|projection.*|mapping_matrix|mlp.*)|analysis"
    HEADERS include/*.h INTO opus SEARCH INCLUDES celt silk silk/float
    OPTIONS -O2 -DOPUS_BUILD -DOPUS_EXPORT= -DVAR_ARRAYS -DHAVE_LRINTF)

library(opusfile FROM opusfile LICENCE COPYING USES opus ogg
    FILES src/info.c src/internal.c src/opusfile.c src/stream.c HEADERS include/opusfile.h INTO opus SEARCH LIBS -lm)

library(vorbisfile FROM libvorbis LICENCE COPYING USES ogg
    FILES lib/*.c EXCEPT "analysis|barkmel|psytune|tone|vorbisenc" HEADERS include/vorbis/*.h INTO vorbis
    INCLUDES lib OPTIONS -O2 LIBS -lm)
# That archive holds both.
pkg_config(vorbisfile MODULE vorbis USES ogg LIBS -lm)

set(files bitmath bitreader cpu crc fixed format lpc md5 memory ogg_decoder_aspect ogg_mapping stream_decoder)
list(TRANSFORM files REPLACE ".+" "src/libFLAC/\\0.c")
if(WIN32)
    list(APPEND files src/share/win_utf8_io/win_utf8_io.c)
endif()
# Only its programs are under the GPL.
library(FLAC FROM flac MODULE flac LICENCE COPYING.Xiph USES ogg
    FILES ${files} HEADERS include/FLAC/*.h INTO FLAC INCLUDES include src/libFLAC/include PUBLIC -DFLAC__NO_DLL
    OPTIONS -O2 -DFLAC__HAS_OGG=1 -DFLAC__NO_ASM -DHAVE_FSEEKO -DHAVE_INTTYPES_H -DHAVE_LROUND -DHAVE_STDINT_H
        -DPACKAGE_VERSION="")

library(modplug FROM libmodplug MODULE libmodplug LICENCE COPYING
    FILES src/*.cpp HEADERS src/modplug.h INTO libmodplug INCLUDES src src/libmodplug PUBLIC -DMODPLUG_STATIC
    OPTIONS -DHAVE_INTTYPES_H -DHAVE_SINF -DHAVE_STDINT_H -fno-strict-aliasing)
set_target_properties(modplug PROPERTIES CXX_STANDARD 11)
if(NOT WIN32)
    set_source_files_properties("${SOURCES}/libmodplug/src/load_abc.cpp" PROPERTIES COMPILE_DEFINITIONS HAVE_SETENV)
endif()

set(INCLUDE_STDINT "#include <stdint.h>")
configure_file("${SOURCES}/speexdsp/include/speex/speexdsp_config_types.h.in"
    "${prefix}/include/speex/speexdsp_config_types.h" @ONLY)
library(speexdsp FROM speexdsp LICENCE COPYING
    FILES libspeexdsp/resample.c HEADERS include/speex/*.h INTO speex
    OPTIONS -O2 -DEXPORT= -DFLOATING_POINT -DUSE_SSE -DUSE_SSE2 -DVAR_ARRAYS ${sse} LIBS -lm)

# MP3, in place of libmpg123, which is under the LGPL.
file(COPY "${SOURCES}/libsdl2-mixer/src/codecs/dr_libs/dr_mp3.h" DESTINATION "${prefix}/include")
licence(dr_mp3 "${SOURCES}/libsdl2-mixer/src/codecs/dr_libs/LICENSE")

# With none of its own decoders: it only runs the device.
library(SDL2_mixer FROM libsdl2-mixer LICENCE LICENSE.txt USES SDL2
    FILES src/*.c src/codecs/load_aiff.c src/codecs/load_voc.c HEADERS include/SDL_mixer.h INTO SDL2
    INCLUDES include src src/codecs)
