// measure REPORT PROGRAM ARGUMENT…: runs the program, and writes its wall seconds, CPU seconds and peak kilobytes.
// A child's peak memory starts at its parent's, so the benchmark cannot measure from Python.

#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <chrono>
#include <cstdio>
#include <cstring>

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS declares it in no header.

int main(int count, char** arguments) {
    constexpr int kCannotRun = 127;
    if (count < 3) return kCannotRun;
    const auto start = std::chrono::steady_clock::now();
    pid_t child = 0;
    if (const int error = posix_spawnp(&child, arguments[2], nullptr, nullptr, arguments + 2, environ)) {
        std::fprintf(stderr, "cannot run %s: %s\n", arguments[2], std::strerror(error));
        return kCannotRun;
    }
    int status = 0;
    rusage usage{};
    if (wait4(child, &status, 0, &usage) != child) return kCannotRun;
    const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;
    const auto seconds = [](timeval time) {
        return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    };
    std::FILE* report = std::fopen(arguments[1], "w");
    if (report == nullptr) return kCannotRun;
    std::fprintf(report, "%f %f %ld\n", wall.count(), seconds(usage.ru_utime) + seconds(usage.ru_stime),
                 usage.ru_maxrss);
    std::fclose(report);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
