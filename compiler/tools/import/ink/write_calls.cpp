// Calls of the story's functions and of ink's own.

#include <algorithm>

#include "compiler/tools/import/ink/effects.h"
#include "compiler/tools/import/ink/writer.h"

namespace ssf::import::ink {
namespace {

using Binding = Code::Binding;

std::string origin_of(const Writer& to, int list) {
    return literal(list < 0 ? "" : to.story.lists[static_cast<std::size_t>(list)]);
}

Code call_list_builtin(Writer& to, const Expression& call, const std::vector<Code>& given) {
    const std::string& name = call.text;
    const std::string items = converted(to, given[0], kList).text;
    const auto support = [&](const char* function, const std::string& more, Types type) {
        return Code{fmt::format("{}({}{})", to.use(function), items, more), type};
    };
    if (name == "LIST_VALUE") return converted(to, given[0], kInt);
    if (name == "LIST_COUNT")
        return {fmt::format("length({})", items.starts_with('[') ? support("ink_list", "", kList).text : items), kInt};
    if (name == "LIST_MIN" || name == "LIST_MAX")
        return support(name == "LIST_MIN" ? "ink_least" : "ink_greatest", "", kList);
    if (name == "LIST_RANDOM") return support("ink_any", "", kList);
    if (name == "LIST_RANGE") {
        const std::string least = given[1].type == kList
                                      ? fmt::format("{}({})", to.use("ink_least_value"), given[1].text)
                                      : converted(to, given[1], kInt).text;
        return support("ink_range", fmt::format(", {}, {}", least, converted(to, given[2], kInt).text), kList);
    }
    const Expression& list = call.operands[0];
    if (list.shape.list == Shape::kManyLists && list.kind != Expression::Kind::list) {
        to.lose(fmt::format("{} of items from several lists: once they are all gone, it gives none", name));
    }
    return support(name == "LIST_ALL" ? "ink_all" : "ink_invert", ", " + origin_of(to, list.shape.list), kList);
}

Code call_number_builtin(Writer& to, const std::string& name, std::vector<Code> given) {
    if (name == "FLOAT") return converted(to, given[0], kFloat);
    if (name == "INT") return converted(to, given[0], kInt);
    const bool has_float =
        name != "RANDOM" && std::ranges::any_of(given, [](const Code& one) { return one.type == kFloat; });
    const Types type = has_float ? kFloat : kInt;
    for (Code& one : given) one = converted(to, one, type);
    if (name == "FLOOR" || name == "CEILING") {
        if (!has_float) return given[0];
        return converted(to, {fmt::format("{}({})", name == "FLOOR" ? "floor" : "ceil", given[0].text), kInt}, kFloat);
    }
    const char* function = name == "MIN" ? "min" : name == "MAX" ? "max" : name == "POW" ? "pow" : "random";
    return {fmt::format("{}({}, {})", function, given[0].text, given[1].text), type};
}

Code call_builtin(Writer& to, const Expression& call) {
    const std::string& name = call.text;
    if (call.place)
        return name == "READ_COUNT" ? count_of(to, *call.place)
                                    : Code{turns_since(to, *call.place), kInt, Binding::choice};
    std::vector<Code> given = values_of(to, call.operands);
    if (call.list != Shape::kNoList) {
        if (given.empty()) return zero_of(kList);
        return {
            fmt::format("{}({}, {})", to.use("ink_item"), origin_of(to, call.list), converted(to, given[0], kInt).text),
            kList};
    }
    if (name == "RANDOM" || name == "LIST_RANDOM") to.draw();
    if (name == "TURNS") return {to.use("ink_turns"), kInt};
    if (name == "CHOICE_COUNT") return {fmt::format("length({})", to.use("ink_offers")), kInt};
    if (name == "READ_COUNT" || name == "TURNS_SINCE") {
        to.asks_about_values = true;
        return {fmt::format("{}({})", name == "READ_COUNT" ? "ink_read_count" : "ink_turns_since",
                            converted(to, given[0], kTarget).text),
                kInt};
    }
    if (name == "SEED_RANDOM") {
        to.lose("SEED_RANDOM: it is left out; play with `--seed` instead");
        return {};
    }
    return name.starts_with("LIST_") ? call_list_builtin(to, call, given)
                                     : call_number_builtin(to, name, std::move(given));
}

}  // namespace

const Variable* returned_reference(const Flow& function) {
    if (function.gives_value || function.is_external ||
        std::ranges::count_if(function.parameters, &Variable::by_reference) != 1)
        return nullptr;
    return *std::ranges::find_if(function.parameters, &Variable::by_reference);
}

Code call_of(Writer& to, const Expression& call, bool is_used) {
    if (!call.function) return call_builtin(to, call);
    const Flow& function = *call.function;
    const std::vector<Code> given = values_of(to, call.operands);
    std::string in_brackets;
    std::string in_a_row = function.place.spelt;
    const Variable* changed = nullptr;
    bool copies_back = false;
    for (std::size_t at = 0; at < given.size(); ++at) {
        const Variable& parameter = *function.parameters[at];
        const Variable* variable = call.operands[at].variable;
        const Code argument =
            converted(to, parameter.by_reference ? Code{name_of(to, *variable), given[at].type} : given[at],
                      type_of(parameter.shape));
        in_brackets += (at == 0 ? "" : ", ") + argument.text;
        in_a_row += ' ' + (argument.type == kList && argument.text.starts_with('[') ? '(' + argument.text + ')'
                                                                                    : atom(argument));
        if (&parameter == returned_reference(function)) changed = variable;
        copies_back = copies_back || !parameter.copy.empty();
    }
    Code result{fmt::format("{}({})", function.place.spelt, in_brackets), type_of(function.result.shape)};
    if (changed) {
        to.line("{} = {}", name_of(to, *changed), result.text);
        return {};
    }
    if (!function.acts) return result;
    if (result.type == kNothing || (!is_used && !function.is_external)) {
        to.line("{}", in_a_row);
        result = {};
    } else if (copies_back || !is_used) {
        result = held(to, result, "result");
    }
    for (std::size_t at = 0; at < given.size(); ++at) {
        const std::string& copy = function.parameters[at]->copy;
        if (!copy.empty()) to.line("{} = {}", name_of(to, *call.operands[at].variable), copy);
    }
    return result;
}

void write_return(Writer& to, const Expression* value) {
    const Flow& function = *to.flow;
    const Types type = type_of(function.result.shape);
    const Code result = value ? value_as(to, *value, type) : zero_of(type);
    for (const Variable* parameter : function.parameters) {
        if (!parameter->copy.empty()) to.line("{} = {}", parameter->copy, parameter->spelt);
    }
    if (function.prints) to.line("{}", to.use("ink_end_function"));
    const Variable* changed = returned_reference(function);
    to.line("return {}", changed ? changed->spelt : function.gives_value ? result.text : "");
}

}  // namespace ssf::import::ink
