#include "runtime/page/page.h"

#include <cstdlib>
#include <map>
#include <memory>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>

EM_JS_DEPS(ssf_page, "$stringToNewUTF8,$UTF8ToString");
EM_JS(char*, ssf_ask_page, (const char* name, const char* given),
      { return stringToNewUTF8(Module['answer'](UTF8ToString(name), UTF8ToString(given))); });
#else
// Elsewhere this file is compiled only for the linter.
#define EMSCRIPTEN_KEEPALIVE
extern "C" char* ssf_ask_page(const char* name, const char* given);
#endif

namespace ssf::page {
namespace {

auto& answers() {
    static std::map<std::string, std::function<Json(const Json&)>> all;
    return all;
}

std::string written(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

}  // namespace

Json call(const char* name, const Json& arguments) {
    const std::unique_ptr<char, decltype(&std::free)> answer(ssf_ask_page(name, written(arguments).c_str()), std::free);
    return Json::parse(answer.get());
}

void offer(const std::string& name, std::function<Json(const Json&)> answer) { answers()[name] = std::move(answer); }

// The result lasts until the next call.
extern "C" EMSCRIPTEN_KEEPALIVE const char* ssf_answer_page(const char* name, const char* given) {
    static std::string result;
    try {
        result = written({{"value", answers().at(name)(Json::parse(given))}});
    } catch (const std::exception& error) {
        result = written({{"error", error.what()}});
    }
    return result.c_str();
}

}  // namespace ssf::page
