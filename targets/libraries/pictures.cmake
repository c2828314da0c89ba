# PNG and JPEG come from SDL_image's copy of stb_image. libpng serves FreeType, for colour emoji.

configure_file("${SOURCES}/libpng1.6/scripts/pnglibconf.h.prebuilt" "${prefix}/include/pnglibconf.h" COPYONLY)
library(png FROM libpng1.6 MODULE libpng LICENCE LICENSE USES z
    FILES png*.c EXCEPT "pngtest|pngpread" HEADERS png.h pngconf.h)

library(webp FROM libwebp MODULE libwebp LICENCE COPYING PATENTS
    FILES src/dec/*.c src/dsp/*.c src/utils/*.c
    EXCEPT "(.*_)?(enc|encode|writer|cost|ssim|mips|mips32|msa|neon|sse41)(_.*)?"
    HEADERS src/webp/decode.h src/webp/types.h INTO webp INCLUDES . OPTIONS -O2 ${sse})

library(webpdemux FROM libwebp MODULE libwebpdemux LICENCE COPYING PATENTS USES webp
    FILES src/demux/*.c HEADERS src/webp/demux.h src/webp/mux_types.h INTO webp INCLUDES .)

library(SDL2_image FROM libsdl2-image LICENCE LICENSE.txt USES webp SDL2
    FILES IMG*.c HEADERS SDL_image.h INTO SDL2
    OPTIONS -O2 -DUSE_STBIMAGE -DLOAD_BMP -DLOAD_GIF -DLOAD_JPG -DLOAD_PNG -DLOAD_WEBP
        -DSDL_IMAGE_SAVE_JPG=1 -DSDL_IMAGE_SAVE_PNG=1)
