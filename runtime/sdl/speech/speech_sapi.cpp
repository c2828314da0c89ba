#include <ssf/speech.h>

#include "runtime/sdl/handles.h"

// clang-format off
#include <objbase.h>
#include <initguid.h>
#include <sapi.h>
// clang-format on

namespace ssf {
namespace {

// It speaks in the voice that the player chose for the system, whatever the language.
class Sapi : public Speech {
public:
    Sapi() : started_(SUCCEEDED(CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED))) {
        CoCreateInstance(CLSID_SpVoice, nullptr, CLSCTX_ALL, IID_ISpVoice, reinterpret_cast<void**>(&voice_));
    }
    Sapi(const Sapi&) = delete;
    ~Sapi() override {
        if (voice_ != nullptr) voice_->Release();
        if (started_) CoUninitialize();
    }

    bool has_voice() const { return voice_ != nullptr; }
    void say(const std::string& words, const std::string& /*language*/) override {
        const sdl::SdlString wide(SDL_iconv_string("UTF-16LE", "UTF-8", words.c_str(), words.size() + 1));
        if (wide) voice_->Speak(reinterpret_cast<const wchar_t*>(wide.get()), SPF_ASYNC | SPF_IS_NOT_XML, nullptr);
    }
    void hush() override { voice_->Speak(nullptr, SPF_ASYNC | SPF_PURGEBEFORESPEAK, nullptr); }
    bool busy() const override { return voice_->WaitUntilDone(0) == S_FALSE; }

private:
    bool started_;
    ISpVoice* voice_ = nullptr;
};

}  // namespace

std::shared_ptr<Speech> system_speech() {
    const auto speech = std::make_shared<Sapi>();
    return speech->has_voice() ? speech : nullptr;
}

}  // namespace ssf
