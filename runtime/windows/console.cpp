#include "runtime/windows/console.h"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <algorithm>
#include <array>
#include <cstdio>

namespace ssf::windows {
namespace {

struct Stream {
    std::FILE* file;
    DWORD id;
    const char* device;
    bool given = GetFileType(GetStdHandle(id)) != FILE_TYPE_UNKNOWN;
};

bool is_console(DWORD id) {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(id), &mode) != 0;
}

class Streams {
public:
    Streams() {
        if (!std::ranges::all_of(streams_, &Stream::given)) AttachConsole(ATTACH_PARENT_PROCESS);
        connect();
    }

    ~Streams() {
        if (own_console_) {
            std::fputs("\nPress Enter to close.", stderr);
            std::fflush(nullptr);
            read_input(1);
        }
        std::fflush(nullptr);
        SetConsoleOutputCP(code_page_);
    }

    void claim_keyboard() {
        if (streams_[0].given || own_console_) return;
        std::fflush(nullptr);
        SetConsoleOutputCP(code_page_);
        FreeConsole();
        own_console_ = AllocConsole() != 0;
        connect();
    }

private:
    void connect() {
        code_page_ = GetConsoleOutputCP();
        const bool has_console = SetConsoleOutputCP(CP_UTF8) != 0;
        for (const Stream& stream : streams_) {
            if (!stream.given && std::freopen(has_console ? stream.device : "NUL", "r+b", stream.file) != nullptr) {
                SetStdHandle(stream.id, reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream.file))));
            }
            _setmode(_fileno(stream.file), _O_BINARY);
        }
        std::setvbuf(stderr, nullptr, _IONBF, 0);
        if (DWORD mode = 0; GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0) {
            SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        }
    }

    std::array<Stream, 3> streams_ = {{{stdin, STD_INPUT_HANDLE, "CONIN$"},
                                       {stdout, STD_OUTPUT_HANDLE, "CONOUT$"},
                                       {stderr, STD_ERROR_HANDLE, "CONOUT$"}}};
    UINT code_page_ = 0;  // The shell's, which it gets back.
    bool own_console_ = false;
};

Streams streams;

// Read as bytes, a console gives a zero for each character outside ASCII.
std::string read_keyboard(unsigned most) {
    constexpr wchar_t kControlZ = 0x1A;
    std::wstring typed(most, L'\0');
    DWORD count = 0;
    ReadConsoleW(GetStdHandle(STD_INPUT_HANDLE), typed.data(), most, &count, nullptr);
    if (count == 0 || typed[0] == kControlZ) return {};
    std::string bytes(3 * count, '\0');
    bytes.resize(WideCharToMultiByte(CP_UTF8, 0, typed.data(), static_cast<int>(count), bytes.data(),
                                     static_cast<int>(bytes.size()), nullptr, nullptr));
    return bytes;
}

}  // namespace

bool claim_keyboard() {
    streams.claim_keyboard();
    return is_console(STD_INPUT_HANDLE);
}

std::string read_input(unsigned most) {
    if (is_console(STD_INPUT_HANDLE)) return read_keyboard(most);
    std::string bytes(most, '\0');
    DWORD count = 0;
    ReadFile(GetStdHandle(STD_INPUT_HANDLE), bytes.data(), most, &count, nullptr);
    bytes.resize(count);
    return bytes;
}

}  // namespace ssf::windows
