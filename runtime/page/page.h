#pragma once

// All that passes between WebAssembly and the page around it: calls by name, with JSON. Files pass through
// Emscripten's file system. web/shared/module.ts is the other side.

#include <functional>
#include <nlohmann/json.hpp>
#include <string>

namespace ssf::page {

using Json = nlohmann::json;

Json call(const char* name, const Json& arguments);

// Calls the page's function of that name.
template <class... Arguments>
Json ask(const char* name, const Arguments&... arguments) {
    return call(name, Json::array({Json(arguments)...}));
}

// Lets the page call `answer`, which gets an array. What it throws becomes an Error there.
void offer(const std::string& name, std::function<Json(const Json& arguments)> answer);

}  // namespace ssf::page
