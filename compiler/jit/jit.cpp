#include "compiler/jit/jit.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <optional>
#include <unordered_map>

#include "compiler/ir/assemble.h"
#include "compiler/jit/native.h"
#include "compiler/jit/translate.h"
#include "runtime/image/interpreter.h"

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
            : engine_(std::move(engine)),
              story_(std::move(story)),
              view_(story_.view()),
              interpreter_(ir::assemble(story_)),
              actions_(story_.actions.size()) {
            view_.engine = this;
            view_.run = [](void* self, auto... arguments) { return static_cast<Loaded*>(self)->run(arguments...); };
        }
        Loaded(const Loaded&) = delete;
        Loaded& operator=(const Loaded&) = delete;

        ~Loaded() {
            const std::lock_guard lock(engine_->mutex);
            for (const Action& action : actions_) {
                if (action.used != nullptr) engine_->release(*action.used);
            }
        }

        const abi::Story& view() const { return view_; }

    private:
        struct Action {
            std::atomic<abi::Code> code = nullptr;
            std::atomic<std::int64_t> steps = 0;  // Those that its loops have spent in the interpreter.
            Functions::value_type* used = nullptr;
        };

        abi::Word run(abi::Word action, abi::Slot* frame, abi::Slot* variables, std::int64_t* fuel, abi::Word resume) {
            Action& own = actions_[action];
            if (const abi::Code code = own.code) return code(frame, variables, fuel, resume);
            const std::int64_t patience = engine_->patience - own.steps;
            if (patience <= 0) return compile(action)(frame, variables, fuel, resume);
            // All state is in slots, so compiled code can take over at the loop where this little fuel runs out.
            const std::int64_t given = std::min(*fuel, patience);
            std::int64_t left = given;
            abi::Word loop = abi::kNone;
            const abi::Word op = interpreter_.run(action, frame, variables, &left, resume, loop);
            if (left == given) return op;
            own.steps += given - left;
            *fuel -= given - left;
            if (loop == abi::kNone || *fuel < 0) return op;
            return compile(action)(frame, variables, fuel, jitting::kAtLoop + loop);
        }

        abi::Code compile(abi::Word action) {
            Action& own = actions_[action];
            const std::lock_guard lock(engine_->mutex);
            if (own.used == nullptr) own.used = &engine_->acquire(story_.functions[action]);
            return own.code = own.used->second.function.code;
        }

        std::shared_ptr<Engine> engine_;
        ir::Story story_;
        abi::Story view_;
        Interpreter interpreter_;
        std::vector<Action> actions_;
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

    std::int64_t patience = 0;
    std::mutex mutex;
    std::optional<jitting::Native> native;  // A story with no busy loop never starts LLVM.
    Functions functions;
    std::size_t compiled = 0;
};

Jit::Jit(std::int64_t patience) : engine_(std::make_shared<Engine>()) { engine_->patience = patience; }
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
