ssf_library(ssf_core USES ssf_abi ssf_value ssf_match)
file(GLOB parts CONFIGURE_DEPENDS machine/*.cpp stage/*.cpp maps/*.cpp history/*.cpp identity/*.cpp saves/*.cpp
    saves/format_1/*.cpp screens/*.cpp interface/*.cpp host/*.cpp)
target_sources(ssf_core PRIVATE ${parts})
# A load, a long transcript, making a screen and finding a path are mostly these others.
ssf_keep_small(ssf_core FAST machine/execute.cpp machine/answers.cpp machine/offers.cpp history/history.cpp
    machine/machine.cpp machine/scheduler.cpp history/journal.cpp saves/archive.cpp identity/wording.cpp
    host/game_skim.cpp screens/handlers.cpp screens/tree.cpp interface/layout.cpp interface/sizing.cpp maps/paths.cpp)

set(stage_file "${PROJECT_SOURCE_DIR}/stdlib/stage.ssf")
set(declarations_file "${CMAKE_CURRENT_BINARY_DIR}/declarations.inc")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${stage_file}")
include(stage/declarations.cmake)
target_include_directories(ssf_core PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
