#include "compiler/check/properties.h"

#include <fmt/format.h>

#include "compiler/check/expressions.h"
#include "compiler/check/prose.h"
#include "compiler/check/screens.h"
#include "runtime/value/settings.h"

namespace ssf::checking {
namespace {

using Takes = PropertyInfo::Takes;

std::optional<Setting> property_named(Context& context, const ast::Name& name) {
    Nearest nearest(name.text);
    for (std::size_t when = 0; when < kWhenPrefixes.size(); ++when) {
        for (std::size_t at = 0; name.text.starts_with(kWhenPrefixes[when]) && at < kProperties.size(); ++at) {
            if (name.text.substr(kWhenPrefixes[when].size()) == kProperties[at].name &&
                (when == 0 || kProperties[at].is_look()))
                return Setting{static_cast<Property>(at), static_cast<When>(when)};
        }
    }
    for (const PropertyInfo& one : kProperties) {
        for (const std::string_view prefix : std::span(kWhenPrefixes).first(one.is_look() ? kWhenPrefixes.size() : 1))
            nearest.consider(context.world.keep(fmt::format("{}{}", prefix, one.name)));
    }
    nearest.consider("style");
    context.diagnostics
        .error(Kind{"unknown-property"}, name.span, fmt::format("no property is named `{}`", name.text),
               "the manual's page on screens lists them")
        .did_you_mean(nearest.best());
    return {};
}

Typed lower_number(Context& context, const ast::Expr& expr, bool or_share) {
    Typed value = lower_expression(context, expr);
    if (is_number(value.type) || (or_share && value.type == kString)) return value;
    return convert(context, std::move(value), kFloat, expr.span);
}

Typed lower_value(Context& context, Takes takes, const ast::Expr& expr) {
    switch (takes) {
        case Takes::number:
        case Takes::number_look:
        case Takes::length:
            return lower_number(context, expr, takes == Takes::length);
        case Takes::flag:
            return expect(context, expr, kBool);
        case Takes::text:
            return lower_shown(context, expr, ir::Message::Role::label);
        case Takes::image:
        case Takes::image_look:
            return expect(context, expr, kImage);
        case Takes::audio:
            return expect(context, expr, kAudio);
        case Takes::word:
        case Takes::color:
        case Takes::color_look:
        case Takes::string:
            break;
    }
    return expect(context, expr, kString);
}

void check_constant(Context& context, Setting setting, const ast::Expr& expr) {
    if (const auto* choice = std::get_if<ast::Conditional>(&expr.node)) {
        for (const auto* arm : {choice->if_true.get(), choice->if_false.get()}) {
            if (arm != nullptr) check_constant(context, setting, *arm);
        }
    }
    const auto* string = std::get_if<ast::String>(&expr.node);
    if (string == nullptr || !string->holes.empty()) return;
    if (setting.property == Property::sprite) context.world.sprites.used.emplace_back(string->head, expr.span);
    if (read_setting(string->head, setting)) return;
    context.diagnostics.error(Kind{"unknown-word"}, expr.span, fmt::format("\"{}\" means nothing here", string->head),
                              "write " + expected_of(setting.property));
}

void lower_setting(Context& context, const ast::Name& name, const ast::Expr& expr,
                   std::vector<abi::Operand>& operands) {
    const std::optional<Setting> setting = property_named(context, name);
    if (!setting) return;
    const Typed value = lower_value(context, info_of(setting->property).takes, expr);
    if (value.type == kString) check_constant(context, *setting, expr);
    if (value.wrong()) return;
    const auto code = static_cast<std::int64_t>(setting->property) | static_cast<std::int64_t>(setting->when) << 8U;
    op::append_operands(op::Assigned{context.out.use(int_constant(code)), context.out.use(value)}, operands);
}

void apply_style(Context& context, const ast::Expr& expr) {
    RunSymbol* found = context.names.style_named(expr);
    if (found == nullptr) return;
    RunSymbol* own = compiled_screen(context, *found);
    if (own == nullptr) {
        context.out.add(op::Borrow{.name = context.out.use(string_constant(fmt::format("style {}", found->name))),
                                   .opens = context.out.use(bool_constant(false)),
                                   .arguments = {}});
        return;
    }
    const Word row = context.world.screen(*own), view = context.world.out.screens[row].view;
    if (context.making == Context::Making::properties)
        context.world.screens[context.screen->row].parts.push_back({row, expr.span, true});
    add_edge(context, Edge::How::later, view, expr.span);
    context.out.add(op::Call{.action = view});
}

}  // namespace

void lower_properties(Context& context, Arguments arguments, std::span<const std::string_view> taken) {
    const Looking looking(context);
    for (const ast::Argument& one : arguments) {
        if (one.name && one.name->text == "style") apply_style(context, one.value);
    }
    std::vector<abi::Operand> operands;
    Names<Span> seen;
    for (const ast::Argument& one : arguments) {
        if (!one.name) continue;
        if (!seen.try_emplace(one.name->text, one.name->span).second) {
            context.diagnostics.error(Kind{"repeated-argument"}, one.name->span,
                                      fmt::format("`{}` is given twice", one.name->text), "remove one of them");
        }
        if (one.name->text != "style" && std::ranges::find(taken, one.name->text) == taken.end())
            lower_setting(context, *one.name, one.value, operands);
    }
    if (!operands.empty()) context.out.add(op::Set{{operands}});
}

void lower_property(Context& context, const ast::Assign& node) {
    if (!node.value) return;
    if (node.op || node.place || !node.target.scope.text.empty()) {
        context.diagnostics.error(Kind{"not-in-screen"}, node.target.name.span, "this is no property of a style",
                                  std::string(kStyleRule.hint));
        return;
    }
    if (node.target.name.text == "style") return apply_style(context, *node.value);
    std::vector<abi::Operand> operands;
    lower_setting(context, node.target.name, *node.value, operands);
    if (!operands.empty()) context.out.add(op::Set{{operands}});
}

}  // namespace ssf::checking
