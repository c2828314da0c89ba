#include "compiler/driver/play/playable.h"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "compiler/base/files.h"
#include "compiler/driver/toolchain.h"
#include "compiler/emit/emit.h"
#include "compiler/image/write_image.h"

#ifdef SSF_JIT
#include "compiler/jit/jit.h"
#endif

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace ssf {
namespace {

// By Backend.
constexpr std::array<std::string_view, 4> kBackendNames = {"auto", "interpreter", "jit", "cpp"};

// The module links nothing, and was compiled against this program's own header.
constexpr std::string_view kModuleEnding = R"(
const int ssf_abi_1 = 1;
#ifdef _WIN32
extern "C" __declspec(dllexport) const ssf::abi::Story* const ssf_story = &story::story;
#else
extern "C" const ssf::abi::Story* const ssf_story = &story::story;
#endif
)";

// Null if the library cannot be loaded. The library is unloaded with the result.
std::shared_ptr<void> load_symbol(const std::filesystem::path& file, const char* name, std::string& cause) {
#ifdef _WIN32
    const HMODULE library = LoadLibraryW(file.c_str());
    if (library == nullptr) {
        cause = std::system_category().message(static_cast<int>(GetLastError()));
        return nullptr;
    }
    return {reinterpret_cast<void*>(GetProcAddress(library, name)), [library](void*) { FreeLibrary(library); }};
#else
    void* library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr) {
        cause = dlerror();
        return nullptr;
    }
    return {dlsym(library, name), [library](void*) { dlclose(library); }};
#endif
}

Playable through_cpp(const ir::Story& story) {
    // Some systems cannot remove a library while it is loaded, so the folder goes last.
    struct Module {
        ScratchFolder folder;
        std::shared_ptr<void> symbol;
    };
    const auto module = std::make_shared<Module>();
    const std::filesystem::path file = module->folder.path() / "story.module";
    driver::build_cpp({emit_source(story, {.main = false}).append(kModuleEnding)}, driver::Product::module, file);
    std::string cause = "it holds no story";
    module->symbol = load_symbol(file, "ssf_story", cause);
    if (!module->symbol) throw std::runtime_error("cannot load the compiled story: " + cause);
    // Where it can go now, nothing is left behind by a Ctrl-C.
    std::error_code in_use;
    std::filesystem::remove_all(module->folder.path(), in_use);
    return {module, *static_cast<const abi::Story* const*>(module->symbol.get())};
}

}  // namespace

BackendOption::BackendOption(driver::CommandLine& line) : name_(kBackendNames[0]) {
    line.option("--backend", "NAME", name_, "What runs the story's logic: auto, interpreter, jit or cpp");
    line.one_of({kBackendNames.begin(), kBackendNames.end()});
    line.flag("--aot", aot_, "Go through the C++ compiler, as a built game does: --backend cpp");
}

Backend BackendOption::chosen() const {
    const auto named = static_cast<Backend>(std::ranges::find(kBackendNames, name_) - kBackendNames.begin());
    if (aot_ && named != Backend::fastest && named != Backend::cpp)
        throw std::runtime_error("--aot means `--backend cpp`, so give only one of them");
    return aot_ ? Backend::cpp : named;
}

std::function<Playable(ir::Story)> playable_maker(Backend backend) {
    if (backend == Backend::cpp) return through_cpp;
    if (backend == Backend::interpreter) return interpreted;
#ifdef SSF_JIT
    const auto jit = std::make_shared<Jit>(backend == Backend::jit ? 0 : Jit::kWorthCompiling);
    return [jit](ir::Story story) { return jit->load(std::move(story)); };
#else
    if (backend == Backend::jit) throw std::runtime_error("this ssfc was built without LLVM, so it has no JIT");
    return interpreted;
#endif
}

Playable make_playable(ir::Story story, Backend backend) { return playable_maker(backend)(std::move(story)); }

}  // namespace ssf
