#pragma once

#include <memory>
#include <string>

namespace ssf {

// What self-voicing speaks through. All its methods are called on the window's thread, and return at once.
class Speech {
public:
    virtual ~Speech() = default;
    // After whatever it is still saying. `language` is a code such as `pt_BR`, or empty.
    virtual void say(const std::string& words, const std::string& language) = 0;
    virtual void hush() = 0;
    virtual bool busy() const = 0;
};

// SAPI on Windows, and elsewhere speech-dispatcher. Null if the system has none.
std::shared_ptr<Speech> system_speech();

}  // namespace ssf
