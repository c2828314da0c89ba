// The library is loaded only when it is wanted, so that a game starts on a system that lacks it.

#include <ssf/speech.h>

#include <algorithm>
#include <atomic>

#include "runtime/sdl/handles.h"

namespace ssf {
namespace {

// From libspeechd's interface, version 2.
using SpdCallback = void (*)(std::size_t message, std::size_t client, int event);
struct SpdConnection {
    SpdCallback on_begin, on_end, on_cancel;
};
constexpr int kSpdThreaded = 1, kSpdMessage = 2, kSpdEnd = 2, kSpdCancel = 8;

// A callback is given no pointer of ours. Messages are numbered in order.
std::atomic<std::size_t> last_finished = 0;

void on_finished(std::size_t message, std::size_t /*client*/, int /*event*/) {
    if (message > last_finished) last_finished = message;
}

class Dispatcher : public Speech {
public:
    Dispatcher() = default;
    Dispatcher(const Dispatcher&) = delete;
    ~Dispatcher() override {
        if (connection_ == nullptr) return;
        cancel_(connection_);
        close_(connection_);
    }

    bool connect() {
        SpdConnection* (*open)(const char* client, const char* connection, const char* user, int mode) = nullptr;
        int (*notify)(SpdConnection*, int events) = nullptr;
        if (!library_ || !find(open, "spd_open") || !find(notify, "spd_set_notification_on") ||
            !find(say_, "spd_say") || !find(cancel_, "spd_cancel") || !find(set_language_, "spd_set_language") ||
            !find(close_, "spd_close"))
            return false;
        connection_ = open("ssf", "game", nullptr, kSpdThreaded);
        if (connection_ == nullptr) return false;
        last_finished = 0;
        connection_->on_end = connection_->on_cancel = on_finished;
        notify(connection_, kSpdEnd);
        notify(connection_, kSpdCancel);
        return true;
    }

    void say(const std::string& words, const std::string& language) override {
        std::string tag = language;
        std::ranges::replace(tag, '_', '-');
        if (!tag.empty()) set_language_(connection_, tag.c_str());
        last_said_ = static_cast<std::size_t>(std::max(say_(connection_, kSpdMessage, words.c_str()), 0));
    }
    void hush() override {
        if (busy()) cancel_(connection_);
        last_said_ = 0;
    }
    bool busy() const override { return last_said_ > last_finished; }

private:
    template <class Function>
    bool find(Function& function, const char* name) {
        function = reinterpret_cast<Function>(SDL_LoadFunction(library_.get(), name));
        return function != nullptr;
    }

    Handle<void, SDL_UnloadObject> library_{SDL_LoadObject("libspeechd.so.2")};
    int (*say_)(SpdConnection*, int priority, const char* text) = nullptr;
    int (*cancel_)(SpdConnection*) = nullptr;
    int (*set_language_)(SpdConnection*, const char* language) = nullptr;
    void (*close_)(SpdConnection*) = nullptr;
    SpdConnection* connection_ = nullptr;
    std::size_t last_said_ = 0;
};

}  // namespace

std::shared_ptr<Speech> system_speech() {
    const auto speech = std::make_shared<Dispatcher>();
    return speech->connect() ? speech : nullptr;
}

}  // namespace ssf
