# SDL has a driver for each system, so it keeps its own build script.

set(notices LICENSE.txt src/hidapi/LICENSE-orig.txt src/video/yuv2rgb/LICENSE)

# But for a browser, where that script would probe for ten minutes, and its settings come ready-made.
if(EMSCRIPTEN)
    set(folders . atomic audio audio/disk audio/dummy audio/emscripten cpuinfo dynapi events file
        filesystem/emscripten haptic hidapi joystick joystick/emscripten libm loadso/dlopen locale locale/emscripten misc misc/emscripten power
        power/emscripten render render/opengles2 render/software sensor sensor/dummy stdlib thread thread/generic timer
        timer/unix video video/emscripten video/yuv2rgb)
    list(TRANSFORM folders REPLACE ".+" "src/\\0/*.c")
    library(SDL2 FROM libsdl2 MODULE sdl2 LICENCE ${notices} FILES ${folders} HEADERS include/*.h INTO SDL2 SEARCH
        PUBLIC -DSDL_MAIN_HANDLED OPTIONS -O2 "-ffile-prefix-map=${SOURCES}=.")
    return()
endif()

include(ExternalProject)

set(options SHARED=OFF TEST=OFF CCACHE=OFF RPATH=OFF
    HAPTIC=OFF POWER=OFF SENSOR=OFF VULKAN=OFF VIRTUAL_JOYSTICK=OFF SYSTEM_ICONV=OFF LIBSAMPLERATE=OFF 3DNOW=OFF)
set(flags "-O2 -DNDEBUG -ffunction-sections -fdata-sections -w '-ffile-prefix-map=${SOURCES}=.'")
set(settings "")
if(WIN32)
    # Its joysticks do not build without haptics.
    list(REMOVE_ITEM options HAPTIC=OFF)
    set(libs -lgdi32 -limm32 -lole32 -loleaut32 -lsetupapi -lshell32 -luuid -lversion -lwinmm -ldinput8)
else()
    # It opens the system's display and sound libraries as it runs, so it needs only their headers. They are set
    # apart, since the rest of /usr/include describes a newer glibc.
    file(GLOB headers RELATIVE /usr/include /usr/include/wayland-*.h)
    set(system "${PROJECT_BINARY_DIR}/system")
    file(MAKE_DIRECTORY "${system}")
    foreach(header ${headers} EGL GL GLES GLES2 KHR X11 alsa ibus-1.0 libudev.h pulse xkbcommon)
        file(CREATE_LINK "/usr/include/${header}" "${system}/${header}" SYMBOLIC)
    endforeach()
    # Its probes link the system's libraries, which ask for that glibc too.
    string(APPEND flags " -isystem ${system} -pthread -Wl,--allow-shlib-undefined")
    list(APPEND options ARTS=OFF ESD=OFF JACK=OFF KMSDRM=OFF NAS=OFF OSS=OFF PIPEWIRE=OFF RPI=OFF SNDIO=OFF)
    set(settings -DHAVE_LIBASOUND=1 "-DX_INCLUDEDIR=${system}" -DCMAKE_LIBRARY_PATH=/usr/lib/x86_64-linux-gnu
        -DSSF_SYSTEM_LIBRARIES=ON)
    set(libs -ldl -lm -lpthread -lrt)
endif()
list(TRANSFORM options PREPEND -DSDL_)

ExternalProject_Add(sdl_build
    SOURCE_DIR "${SOURCES}/libsdl2"
    CMAKE_ARGS "-DCMAKE_TOOLCHAIN_FILE=${CMAKE_TOOLCHAIN_FILE}" -DCMAKE_BUILD_TYPE=None "-DCMAKE_C_FLAGS=${flags}"
        "-DCMAKE_INSTALL_PREFIX=${PROJECT_BINARY_DIR}/sdl" -DCMAKE_INSTALL_LIBDIR=lib -DSDL2_DISABLE_SDL2MAIN=ON
        ${options} ${settings}
    LOG_CONFIGURE ON LOG_BUILD ON LOG_INSTALL ON LOG_OUTPUT_ON_FAILURE ON)
ExternalProject_Add_Step(sdl_build copy DEPENDEES install
    COMMAND "${CMAKE_COMMAND}" -E copy_directory "${PROJECT_BINARY_DIR}/sdl/include" "${prefix}/include"
    COMMAND "${CMAKE_COMMAND}" -E copy "${PROJECT_BINARY_DIR}/sdl/lib/libSDL2.a" "${prefix}/lib")

add_library(SDL2 INTERFACE)
add_dependencies(SDL2 sdl_build)
target_include_directories(SDL2 INTERFACE "${prefix}/include/SDL2")
pkg_config(SDL2 MODULE sdl2 CFLAGS "-I\${prefix}/include/SDL2" -DSDL_MAIN_HANDLED LIBS ${libs})
list(TRANSFORM notices PREPEND "${SOURCES}/libsdl2/")
licence(SDL2 ${notices})
