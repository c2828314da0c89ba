// The built-in funcs of strings and text.

#include <fmt/core.h>

#include "compiler/base/counted.h"
#include "compiler/base/plurals.h"
#include "compiler/check/collections.h"
#include "compiler/check/expressions.h"
#include "compiler/check/func_call.h"
#include "compiler/check/prose.h"
#include "runtime/match/match.h"
#include "runtime/value/markup.h"
#include "runtime/value/unicode.h"

namespace ssf::checking {
namespace {

// A text has no words until it is shown, so it goes in a hole that changes their case then.
Typed lower_case_change(Context& context, const FuncCall& call, op::Func func, char mark) {
    Typed words = lower_expression(context, call[0], call.hint == kText ? kText : kWrong);
    if (words.type != kText) {
        words = convert(context, std::move(words), kString, call[0].span);
        if (words.constant())
            return string_constant(func == op::Func::upper ? to_upper(words.chars) : capitalized(words.chars));
        return apply(context, func, kString, {words});
    }
    std::string marked;
    append_mark(marked, mark, "0");
    return fill_message(context, context.world.intern(marked), {&words, 1});
}

Typed lower_pattern_func(Context& context, const FuncCall& call, op::Func func, TypeId result) {
    const Typed words = expect(context, call[0], kString);
    const std::optional<std::string> source = constant_string(context, call[1]);
    if (!source) return {};
    const auto compiled = match::Pattern::compile(*source);
    if (const auto* problem = std::get_if<match::PatternError>(&compiled)) {
        context.diagnostics.error(Kind{"bad-pattern"}, call[1].span, problem->message, problem->hint);
        return {};
    }
    return apply(context, func, result, {words, Typed{kText, Place::constant, context.world.intern(*source)}});
}

std::optional<PluralRule> rule_for(Context& context, const FuncCall& call) {
    const std::string_view language = context.world.out.setting("language");
    const PluralRule own = parse_plural_forms(plural_forms_of(language)).value();
    const std::size_t forms = call.given.size() - 1;
    if (forms == own.forms) return own;
    if (forms == 2) return parse_plural_forms(plural_forms_of("en"));
    context.diagnostics.error(
        Kind{"plural-forms"}, call.span,
        fmt::format("this has {}, and the story's language has {}", counted(forms, "form"), own.forms),
        "the manifest's `language` says which that is");
    return {};
}

}  // namespace

Typed lower_lower(Context& context, const FuncCall& call) {
    Typed result = context.out.new_slot(kString);
    Typed string = expect(context, call[0], kString);
    if (string.wrong()) return string;
    if (string.constant()) return string_constant(to_lower(string.chars));
    context.out.add(op::Lower{.result = context.out.use(result), .string = context.out.use(string)});
    return result;
}

Typed lower_upper(Context& context, const FuncCall& call) {
    return lower_case_change(context, call, op::Func::upper, kUpperHoleMark);
}

Typed lower_capitalize(Context& context, const FuncCall& call) {
    return lower_case_change(context, call, op::Func::capitalize, kCapitalHoleMark);
}

Typed lower_trim(Context& context, const FuncCall& call) {
    return apply(context, op::Func::trim, kString, {expect(context, call[0], kString)});
}

Typed lower_replace(Context& context, const FuncCall& call) {
    return apply(
        context, op::Func::replace, kString,
        {expect(context, call[0], kString), expect(context, call[1], kString), expect(context, call[2], kString)});
}

Typed lower_split(Context& context, const FuncCall& call) {
    return apply(context, op::Func::split, context.world.types.list_of(kString, call.span),
                 {expect(context, call[0], kString), expect(context, call[1], kString)});
}

Typed lower_matches(Context& context, const FuncCall& call) {
    return lower_pattern_func(context, call, op::Func::matches, kBool);
}

Typed lower_captures(Context& context, const FuncCall& call) {
    return lower_pattern_func(context, call, op::Func::captures,
                              context.world.types.collection(Type::map, std::array{kString, kString}, call.span));
}

// One message, whose first hole is the number and whose alternatives are the forms.
Typed lower_plural(Context& context, const FuncCall& call) {
    Typed number = lower_expression(context, call[0]);
    if (!is_number(number.type)) number = convert(context, std::move(number), kInt, call[0].span);
    std::vector<const ast::Expr*> sources = {&call[0]};
    std::vector<Typed> holes = {std::move(number)};
    std::vector<std::string> forms;
    for (const ast::Expr* form : call.given.subspan(1)) {
        const auto* string = std::get_if<ast::String>(&form->node);
        if (string == nullptr) {
            context.diagnostics.error(Kind{"plural-forms"}, form->span,
                                      "each form is words in quotes, so that it can be translated",
                                      "write it like plural(n, \"coin\", \"coins\")");
            return {};
        }
        append_template(context, *string, form->span, holes.size(), forms.emplace_back());
        for (const ast::Hole& hole : string->holes) {
            sources.push_back(&hole.value);
            holes.push_back(lower_hole(context, hole.value, kText));
        }
    }
    const std::optional<PluralRule> rule = rule_for(context, call);
    if (!rule || std::ranges::any_of(holes, &Typed::wrong)) return {};
    std::string& text = context.world.out.text;
    const abi::Str message = count_of(text);
    append_alternatives(text, "h0 " + rule->formula, forms);
    text += '\0';
    for (const ast::Expr* form : call.given.subspan(1)) context.fingerprints.note_prose(form->span, message);
    if (ir::Message* listed = list_message(context, message, call.span, sources, holes))
        listed->add_details().plural_forms = std::move(forms);
    return fill_message(context, message, holes);
}

}  // namespace ssf::checking
