# `cpack --config build/CPackConfig.cmake` makes a .deb and a tarball that works wherever it is unpacked.

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CPACK_PACKAGE_CONTACT "The SSF project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "compiler and runtime for visual novels and typed quests")
set(CPACK_PACKAGE_DESCRIPTION "ssfc checks a story written in SSF, plays it, and compiles it into a native game.")
set(CPACK_PACKAGE_FILE_NAME "ssf-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What it takes to link and pack a game. The programs' own libraries are found by dpkg-shlibdeps.
file(STRINGS scripts/packages/games.txt packages REGEX "^[a-z]")
list(JOIN packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake, fonts-noto-cjk, make")

include(CPack)
