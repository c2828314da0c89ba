#include "compiler/jit/jit.h"

#include <mutex>
#include <optional>
#include <unordered_map>

#include "compiler/jit/native.h"
#include "compiler/jit/translate.h"

namespace ssf {

// The compiled functions, by fingerprint. Each lasts while some story uses it.
class Jit::Engine {
public:
    struct Shared {
        jitting::Native::Function function;
        std::size_t users = 0;
    };
    using Functions = std::unordered_map<std::string, Shared>;

    class Loaded {
    public:
        Loaded(std::shared_ptr<Engine> engine, ir::Story story)
            : engine_(std::move(engine)), story_(std::move(story)), view_(story_.view()), used_(story_.actions.size()) {
            view_.compiler = this;
            view_.compile = [](void* self, abi::Word action) { return static_cast<Loaded*>(self)->code(action); };
        }
        Loaded(const Loaded&) = delete;
        Loaded& operator=(const Loaded&) = delete;

        ~Loaded() {
            const std::lock_guard lock(engine_->mutex);
            for (Functions::value_type* entry : used_) {
                if (entry != nullptr) engine_->release(*entry);
            }
        }

        const abi::Story& view() const { return view_; }

    private:
        abi::Code code(abi::Word action) {
            const ir::Function& function = story_.functions[action];
            if (!function.has_logic()) return nullptr;
            const std::lock_guard lock(engine_->mutex);
            if (used_[action] == nullptr) used_[action] = &engine_->acquire(function);
            return used_[action]->second.function.code;
        }

        std::shared_ptr<Engine> engine_;
        ir::Story story_;
        abi::Story view_;
        std::vector<Functions::value_type*> used_;  // For each action.
    };

    Functions::value_type& acquire(const ir::Function& function) {
        std::string fingerprint = jitting::fingerprint(function);
        auto entry = functions.find(fingerprint);
        if (entry == functions.end()) {
            if (!native) native.emplace();
            entry = functions.emplace(std::move(fingerprint), Shared{native->compile(function)}).first;
            ++compiled;
        }
        ++entry->second.users;
        return *entry;
    }

    void release(Functions::value_type& entry) {
        if (--entry.second.users > 0) return;
        native->free(std::move(entry.second.function));
        functions.erase(functions.find(entry.first));
    }

    std::mutex mutex;
    std::optional<jitting::Native> native;  // A story with no logic never starts LLVM.
    Functions functions;
    std::size_t compiled = 0;
};

Jit::Jit() : engine_(std::make_shared<Engine>()) {}
Jit::~Jit() = default;

std::shared_ptr<const abi::Story> Jit::load(ir::Story story) {
    const auto loaded = std::make_shared<Engine::Loaded>(engine_, std::move(story));
    return {loaded, &loaded->view()};
}

std::size_t Jit::functions_compiled() const {
    const std::lock_guard lock(engine_->mutex);
    return engine_->compiled;
}

std::size_t Jit::functions_held() const {
    const std::lock_guard lock(engine_->mutex);
    return engine_->functions.size();
}

}  // namespace ssf
