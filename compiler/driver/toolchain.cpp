#include "compiler/driver/toolchain.h"

#include <fmt/core.h>

#include <cstdlib>
#include <iterator>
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

Finished run_compiler(const Invocation& command, const std::filesystem::path& input) {
    try {
        return run_program(command, input);
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(fmt::format(
            "{}\n    install a C++ compiler (on Debian, the package g++), or name one in CXX", error.what()));
    }
}

}  // namespace

std::filesystem::path installed_prefix() { return this_program().parent_path().parent_path(); }

std::filesystem::path data_folder() { return installed_prefix() / "share" / "ssf"; }

void build_cpp(std::string_view source, Product product, const std::filesystem::path& output,
               const std::vector<std::string>& more) {
    namespace fs = std::filesystem;
    const fs::path target = fs::weakly_canonical(fs::absolute(output));
    if (!output.has_filename() || (fs::exists(target) && !fs::is_regular_file(target))) {
        throw std::runtime_error(fmt::format("cannot write `{}`: it is a folder or a device", output.string()));
    }
    const ScratchFolder scratch(target.parent_path());
    const fs::path story = scratch.path() / "story.cpp";
    const fs::path draft = scratch.path() / "game";
    write_if_changed(story, source);

    Invocation command = cpp_compiler();
    append(command, {"-std=c++20", "-pipe", "-I", (installed_prefix() / "include").string()});
    // As standard input, so that the scratch folder's name cannot end up in the program.
    append(command, {"-x", "c++", "-", "-x", "none"});
    if (product == Product::game) append(command, words_of(kWindowCompileFlags));
    append(command, more);
    append(command, link_arguments(product));
    append(command, {"-o", draft.string()});
    const Finished finished = run_compiler(command, story);
    if (finished.status != 0) {
        throw std::runtime_error(
            fmt::format("`{}` failed with status {}:\n{}", command[0], finished.status, finished.output));
    }
    fs::rename(draft, target);
}

}  // namespace ssf::driver
