#include "compiler/tools/import/ink/support.h"

#include <algorithm>

#include "support_text.h"

namespace ssf::import::ink {
namespace {

struct Declaration {
    std::string_view name, text;
};

// In support.ssf, empty lines stand between declarations and nowhere else.
std::vector<Declaration> declarations() {
    std::vector<Declaration> all;
    for (std::string_view rest = kSupportText; !rest.empty();) {
        const std::string_view text = rest.substr(0, std::min(rest.find("\n\n"), rest.size() - 1));
        rest.remove_prefix(std::min(rest.size(), text.size() + 2));
        std::string_view code = text;
        while (code.starts_with("//")) code.remove_prefix(code.find('\n') + 1);
        code.remove_prefix(code.find(' ') + 1);
        all.push_back({code.substr(0, code.find_first_of(" (:")), text});
    }
    return all;
}

bool mentions(std::string_view text, std::string_view name) {
    for (auto at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
        const char next = at + name.size() < text.size() ? text[at + name.size()] : ' ';
        if (next != '_' && (next < 'a' || next > 'z')) return true;
    }
    return false;
}

}  // namespace

std::vector<std::string> support_names() {
    std::vector<std::string> names;
    for (const Declaration& one : declarations()) names.emplace_back(one.name);
    return names;
}

std::string support_for(const std::set<std::string>& names) {
    const std::vector<Declaration> all = declarations();
    std::string text;
    // Each uses only those above it.
    for (auto one = all.rbegin(); one != all.rend(); ++one) {
        if (names.contains(std::string(one->name)) || mentions(text, one->name))
            text.insert(0, std::string(one->text) + "\n\n");
    }
    return text;
}

}  // namespace ssf::import::ink
