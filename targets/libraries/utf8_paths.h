// HarfBuzz widens a file's name by the C locale, which knows no UTF-8.

#include <stdlib.h>
#include <windows.h>

#define mbstowcs(wide, name, size) MultiByteToWideChar(CP_UTF8, 0, name, -1, wide, size)
