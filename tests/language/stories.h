#pragma once

#include <ssf/abi.h>

#include <map>
#include <string_view>

// Every story of this folder, by its GROUP/NAME.
std::map<std::string_view, const ssf::abi::Story*> language_stories();
