#include <cstdlib>

#include "compiler/tools/import/renpy/python.h"

namespace ssf::import::renpy {

std::string Expr::dotted() const {
    if (kind == Kind::name) return text;
    if (kind != Kind::attribute) return {};
    const std::string owner = items[0].dotted();
    return owner.empty() ? owner : owner + '.' + text;
}

std::optional<double> Expr::number() const {
    if (kind != Kind::integer && kind != Kind::real) return {};
    return std::strtod(text.c_str(), nullptr);
}

std::optional<std::string> Expr::string() const {
    if (kind == Kind::string) return text;
    const std::string called = callee();
    if ((called == "_" || called == "__" || called == "_p") && items.size() == 2) return items[1].string();
    return {};
}

std::string Expr::callee() const { return kind == Kind::call ? items[0].dotted() : std::string(); }

const Expr* Expr::argument(std::size_t place, std::string_view name) const {
    if (kind != Kind::call) return nullptr;
    if (place + 1 < items.size() && items[place + 1].kind != Kind::keyword) return &items[place + 1];
    return keyword(name);
}

const Expr* Expr::keyword(std::string_view name) const {
    for (const Expr& item : items) {
        if (item.kind == Kind::keyword && item.text == name) return item.items.data();
    }
    return nullptr;
}

}  // namespace ssf::import::renpy
