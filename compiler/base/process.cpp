// The compiler's calls to start programs, for POSIX systems.

#include "compiler/base/process.h"

#ifndef _WIN32

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <stdexcept>

namespace ssf {
namespace {

std::vector<char*> argv_of(const Invocation& arguments) {
    std::vector<char*> argv;
    for (const std::string& argument : arguments) argv.push_back(const_cast<char*>(argument.c_str()));
    argv.push_back(nullptr);
    return argv;
}

std::runtime_error cannot_run(const Invocation& arguments, int error) {
    return std::runtime_error(fmt::format("cannot run `{}`: {}", arguments[0], std::strerror(error)));
}

std::string read_to_end(int descriptor) {
    std::string text;
    std::array<char, 4096> piece;
    while (true) {
        const ssize_t size = read(descriptor, piece.data(), piece.size());
        if (size == 0 || (size < 0 && errno != EINTR)) return text;
        if (size > 0) text.append(piece.data(), static_cast<std::size_t>(size));
    }
}

}  // namespace

Finished run_program(const Invocation& arguments, const std::filesystem::path& input) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw cannot_run(arguments, errno);
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, input.empty() ? "/dev/null" : input.c_str(), O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&streams, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&streams, ends[1], STDERR_FILENO);
    pid_t child = 0;
#ifdef __EMSCRIPTEN__
    const int error = ENOSYS;
#else
    const int error = posix_spawnp(&child, arguments[0].c_str(), &streams, nullptr, argv_of(arguments).data(), environ);
#endif
    posix_spawn_file_actions_destroy(&streams);
    close(ends[1]);
    std::string output = read_to_end(ends[0]);
    close(ends[0]);
    if (error != 0) throw cannot_run(arguments, error);

    int status = 0;
    while (waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) throw cannot_run(arguments, errno);
    }
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), std::move(output)};
}

void become_program(const Invocation& arguments) {
    const std::vector<char*> argv = argv_of(arguments);
    execvp(argv[0], argv.data());
    throw cannot_run(arguments, errno);
}

bool errors_go_to_terminal() { return isatty(STDERR_FILENO) != 0; }

std::filesystem::path this_program() { return std::filesystem::canonical("/proc/self/exe"); }

}  // namespace ssf

#endif
