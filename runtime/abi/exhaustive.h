#pragma once

// Whoever reads a story must handle every kind of op and type. After this header, a `switch` that misses a case
// does not compile, with or without -Werror.

#if defined(__GNUC__)
#pragma GCC diagnostic error "-Wswitch"
#elif defined(_MSC_VER)
#pragma warning(error : 4062)
#endif
