# Debian's libwebm has no pkg-config file.
find_library(SSF_WEBM_LIBRARY webm REQUIRED)
find_path(SSF_WEBM_HEADERS webm/webm_parser.h REQUIRED)

ssf_library(ssf_video USES "${SSF_WEBM_LIBRARY}")
target_include_directories(ssf_video SYSTEM PRIVATE "${SSF_WEBM_HEADERS}")
ssf_keep_small(ssf_video)
