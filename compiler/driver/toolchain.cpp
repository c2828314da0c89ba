#include "compiler/driver/toolchain.h"

#include <fmt/core.h>

#include <cstdlib>
#include <future>
#include <iterator>
#include <span>
#include <sstream>

#include "build_settings.h"
#include "compiler/base/files.h"
#include "compiler/base/process.h"

namespace ssf::driver {
namespace {

Invocation words_of(std::string_view text) {
    std::istringstream stream{std::string(text)};
    return {std::istream_iterator<std::string>(stream), {}};
}

void append(Invocation& arguments, const Invocation& more) {
    arguments.insert(arguments.end(), more.begin(), more.end());
}

// $CXX is a path, which may hold spaces, or a command such as `ccache g++`.
Invocation cpp_compiler() {
    const char* chosen = std::getenv("CXX");
    if (chosen == nullptr || words_of(chosen).empty()) return {"c++"};
    std::error_code ignored;
    return std::filesystem::is_regular_file(chosen, ignored) ? Invocation{chosen} : words_of(chosen);
}

Invocation link_arguments(Product product) {
    if (product == Product::module) return {"-shared", "-fPIC"};
    const bool window = product == Product::game;
    const Invocation archives = words_of(window ? kWindowArchives : kHeadlessArchives);
    if (archives.empty()) throw std::runtime_error("this ssfc was built without SDL, so pass --headless");
    Invocation arguments;
    for (const std::string& name : archives) {
        arguments.push_back((installed_prefix() / "lib" / fmt::format("lib{}.a", name)).string());
    }
    append(arguments, words_of(window ? kWindowLinkFlags : kHeadlessLinkFlags));
    return arguments;
}

struct CppCompiler {
    Invocation command;
    std::string_view advice;  // For when it is missing.
};

CppCompiler host_compiler() {
    return {cpp_compiler(), "install a C++ compiler (on Debian, the package g++), or name one in CXX"};
}

// As in targets/TARGET.cmake.
CppCompiler compiler_for(Target target) {
    if (target == Target::windows) {
        return {{"x86_64-w64-mingw32-g++-posix"}, "on Debian, install the package g++-mingw-w64-x86-64-posix"};
    }
    const auto variable = [](const char* name) {
        const char* value = std::getenv(name);
        return std::filesystem::path(value != nullptr ? value : "");
    };
    const auto cache = variable("XDG_CACHE_HOME").empty() ? variable("HOME") / ".cache" : variable("XDG_CACHE_HOME");
    if (target == Target::web) {
        const auto tools = variable("EMSDK").empty() ? cache / "ssf/players/emscripten/tools"
                                                     : variable("EMSDK") / "upstream/emscripten";
        return {{(tools / "em++").string()}, "run `scripts/players web`"};
    }
    const auto old_glibc = cache / "ssf/players/old-glibc/bin/x86_64-conda-linux-gnu-g++";
    if (std::filesystem::exists(old_glibc)) return {{old_glibc.string()}, "run `scripts/players linux`"};
    fmt::print(stderr,
               "ssfc: warning: this game will need a glibc as new as this system's\n"
               "    `scripts/players linux` installs a compiler for older ones\n");
    return host_compiler();
}

// A source goes as `input`, so that the scratch folder's name cannot end up in the program.
void run_or_throw(const CppCompiler& compiler, const Invocation& arguments, const std::filesystem::path& input) {
    Invocation command = compiler.command;
    command.emplace_back("-std=c++20");
    append(command, arguments);
    Finished finished;
    try {
        finished = run_program(command, input);
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(fmt::format("{}\n    {}", error.what(), compiler.advice));
    }
    if (finished.status != 0) {
        throw std::runtime_error(
            fmt::format("`{}` failed with status {}:\n{}", command[0], finished.status, finished.output));
    }
}

// Returns the object files.
Invocation compile_side_by_side(const CppCompiler& compiler, std::span<const std::string> parts,
                                const std::filesystem::path& folder) {
    Invocation objects;
    std::vector<std::future<void>> runs;
    for (const std::string& part : parts) {
        const std::string stem = (folder / fmt::format("story{}", runs.size())).string();
        objects.push_back(stem + ".o");
        runs.push_back(std::async(std::launch::async, [&compiler, &part, stem] {
            write_if_changed(stem + ".cpp", part);
            const std::string headers = (installed_prefix() / "include").string();
            run_or_throw(compiler, {"-I", headers, "-c", "-o", stem + ".o", "-pipe", "-x", "c++", "-"}, stem + ".cpp");
        }));
    }
    for (auto& run : runs) run.get();
    return objects;
}

// `arguments` follow the source.
void run_compiler(const CppCompiler& compiler, std::span<const std::string> parts, const Invocation& arguments,
                  const std::filesystem::path& output) {
    namespace fs = std::filesystem;
    const fs::path target = fs::weakly_canonical(fs::absolute(output));
    if (!output.has_filename() || (fs::exists(target) && !fs::is_regular_file(target))) {
        throw std::runtime_error(fmt::format("cannot write `{}`: it is a folder or a device", output.string()));
    }
    const ScratchFolder scratch(target.parent_path());
    const fs::path story = scratch.path() / "story.cpp";
    // MinGW adds `.exe` to a name with no extension, and Emscripten writes a .wasm beside a .js.
    const bool is_script = target.extension() == ".js";
    fs::path draft = scratch.path() / (is_script ? "game.js" : "game.exe");
    write_if_changed(story, parts.size() == 1 ? std::string_view(parts[0]) : "");
    // Emscripten takes no standard input.
    Invocation command = parts.size() > 1 ? compile_side_by_side(compiler, parts, scratch.path())
                         : is_script      ? Invocation{story.string()}
                                          : Invocation{"-pipe", "-x", "c++", "-", "-x", "none"};
    append(command, arguments);
    append(command, {"-o", draft.string()});
    run_or_throw(compiler, command, story);
    fs::rename(draft, target);
    if (is_script && fs::exists(draft.replace_extension(".wasm")))
        fs::rename(draft, fs::path(target).replace_extension(".wasm"));
}

void refuse_on_windows() {
    if (kHostTarget != Target::windows) return;
    throw std::runtime_error(
        "ssfc.exe does not compile C++\n"
        "    `ssfc pack` makes a game without it; one with C++ of its own is built on Linux, for any target");
}

}  // namespace

std::filesystem::path installed_prefix() { return this_program().parent_path().parent_path(); }

std::filesystem::path data_folder() { return installed_prefix() / "share" / "ssf"; }

void build_cpp(std::vector<std::string> parts, Product product, const std::filesystem::path& output,
               const std::vector<std::string>& more) {
    refuse_on_windows();
    Invocation arguments = {"-I", (installed_prefix() / "include").string()};
    if (product == Product::game) append(arguments, words_of(kWindowCompileFlags));
    append(arguments, more);
    append(arguments, link_arguments(product));
    std::erase(parts, "");
    run_compiler(host_compiler(), parts, arguments, output);
}

void build_cpp_for(Target target, const std::string& source, Product product, const std::filesystem::path& output,
                   const std::vector<std::string>& more) {
    refuse_on_windows();
    const std::string folder = require_player(target).program.parent_path().string() + '/';
    Invocation arguments = {
        target == Target::web ? "-Os" : "-s", "-I", folder + "include", "-iprefix", folder, "-L", folder + "lib"};
    append(arguments, more);
    arguments.push_back(fmt::format("@{}{}.flags", folder, product == Product::game ? "window" : "headless"));
    run_compiler(compiler_for(target), {&source, 1}, arguments, output);
}

}  // namespace ssf::driver
