// The compiler's calls to start programs, for Windows.

#include "compiler/base/process.h"

#ifdef _WIN32

#include <fmt/core.h>
#include <windows.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "runtime/value/handle.h"

namespace ssf {
namespace {

using Owned = Handle<void, CloseHandle>;

// A program gets one string, and splits it by these rules: backslashes are doubled only before a quote.
std::string command_line_of(const Invocation& arguments) {
    std::string line;
    for (const std::string& argument : arguments) {
        line += line.empty() ? "\"" : " \"";
        std::size_t backslashes = 0;
        for (const char byte : argument) {
            if (byte == '"') line.append(backslashes + 1, '\\');
            backslashes = byte == '\\' ? backslashes + 1 : 0;
            line += byte;
        }
        line.append(backslashes, '\\') += '"';
    }
    return line;
}

// The program ends with this one, as when an editor stops `ssfc run`.
Owned start(const Invocation& arguments, HANDLE input, HANDLE output, HANDLE errors) {
    static const Owned job(CreateJobObjectW(nullptr, nullptr));
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);

    for (const HANDLE stream : {input, output, errors}) {
        SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    }
    STARTUPINFOA streams{};
    streams.cb = sizeof streams;
    streams.dwFlags = STARTF_USESTDHANDLES;
    streams.hStdInput = input;
    streams.hStdOutput = output;
    streams.hStdError = errors;
    PROCESS_INFORMATION child{};
    std::string line = command_line_of(arguments);
    if (CreateProcessA(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &streams, &child) == 0) {
        const std::string cause = std::system_category().message(static_cast<int>(GetLastError()));
        throw std::runtime_error(fmt::format("cannot run `{}`: {}", arguments[0], cause));
    }
    CloseHandle(child.hThread);
    AssignProcessToJobObject(job.get(), child.hProcess);
    return Owned(child.hProcess);
}

int status_of(const Owned& child) {
    WaitForSingleObject(child.get(), INFINITE);
    DWORD status = 0;
    GetExitCodeProcess(child.get(), &status);
    return static_cast<int>(status);
}

}  // namespace

Finished run_program(const Invocation& arguments, const std::filesystem::path& input) {
    const Owned source(CreateFileW(input.empty() ? L"NUL" : input.c_str(), GENERIC_READ, FILE_SHARE_READ, nullptr,
                                   OPEN_EXISTING, 0, nullptr));
    std::array<HANDLE, 2> ends{};
    CreatePipe(&ends[0], &ends[1], nullptr, 0);
    const Owned reading(ends[0]);
    Owned writing(ends[1]);
    const Owned child = start(arguments, source.get(), writing.get(), writing.get());
    writing.reset();

    std::string output;
    std::array<char, 4096> piece;
    for (DWORD size = 0; ReadFile(reading.get(), piece.data(), piece.size(), &size, nullptr) != 0;) {
        output.append(piece.data(), size);
    }
    return {status_of(child), std::move(output)};
}

// No program can take another's place here, so this one waits, and leaves Ctrl-C to the other.
void become_program(const Invocation& arguments) {
    const Owned child = start(arguments, GetStdHandle(STD_INPUT_HANDLE), GetStdHandle(STD_OUTPUT_HANDLE),
                              GetStdHandle(STD_ERROR_HANDLE));
    SetConsoleCtrlHandler(nullptr, TRUE);
    std::exit(status_of(child));
}

bool errors_go_to_terminal() {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0 &&
           (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

std::filesystem::path this_program() {
    std::wstring path(UNICODE_STRING_MAX_CHARS, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
    return path;
}

}  // namespace ssf

#endif
