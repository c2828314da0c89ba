// The conversions that ink makes without being asked.

#include <bit>

#include "compiler/tools/import/ink/writer.h"

namespace ssf::import::ink {

using Binding = Code::Binding;

Types type_of(const Shape& shape) { return std::bit_floor(shape.types); }

const char* type_name(Types type) {
    switch (type) {
        case kBool:
            return "bool";
        case kFloat:
            return "float";
        case kString:
            return "string";
        case kList:
            return "set<ListItem>";
        case kTarget:
            return "action";
        default:
            return "int";
    }
}

Code zero_of(Types type) {
    const char* text = type == kBool     ? "off"
                       : type == kFloat  ? "0.0"
                       : type == kString ? "\"\""
                       : type == kList   ? "[]"
                       : type == kTarget ? "none"
                                         : "0";
    return {text, type, Binding::atom, true};
}

std::string bound(const Code& code, Binding least) { return code.binding < least ? '(' + code.text + ')' : code.text; }

Code converted(Writer& to, Code code, Types type) {
    if (code.type == type) return code;
    if (code.type == kNothing) return zero_of(type);
    if (type == kString) return {'"' + hole(to, code) + '"', kString};
    if (type == kBool) {
        if (code.text == "0" || code.text == "1") return {code.text == "1" ? "on" : "off", kBool, Binding::atom, true};
        const std::string test = code.type == kList
                                     ? fmt::format("length({}) > 0", code.text == "[]" ? "\"\"" : code.text)
                                     : bound(code, Binding::sum) + " != " + zero_of(code.type).text;
        return {test, kBool, Binding::comparison};
    }
    if (type > kFloat || code.type == kString || code.type == kTarget) {
        if (code.text != "0")
            to.lose(
                fmt::format("mixed types: a {} stands where a {} is needed", type_name(code.type), type_name(type)));
        return zero_of(type);
    }
    if (code.type == kFloat) return {fmt::format("int({})", code.text), kInt};
    if (code.type == kList) code = {fmt::format("{}({})", to.use("ink_value"), code.text), kInt};
    if (code.type == kBool) {
        code = code.is_fixed && (code.text == "on" || code.text == "off")
                   ? Code{code.text == "on" ? "1" : "0", kInt, Binding::atom, true}
                   : Code{fmt::format("if {} then 1 else 0", bound(code, Binding::either)), kInt, Binding::choice};
    }
    if (type == kInt) return code;
    if (code.text.find_first_not_of("0123456789") == std::string::npos)
        return {code.text + ".0", kFloat, Binding::atom, true};
    return {bound(code, Binding::product) + " * 1.0", kFloat, Binding::product};
}

std::string hole(Writer& to, const Code& code) {
    switch (code.type) {
        case kNothing:
            return "";
        case kBool:
            return fmt::format(R"(${{if {} then "true" else "false"}})", bound(code, Binding::either));
        case kList:
            return fmt::format("${{{}({})}}", to.use("ink_names"), code.text);
        case kTarget:
            to.lose("a divert target that is printed: it has SSF's name");
            break;
        default:
            break;
    }
    return "${" + code.text + '}';
}

Code held(Writer& to, Code code, std::string_view name) {
    if (code.is_fixed || code.type == kNothing) return code;
    const std::string spelt = local_name(to, name);
    const bool needs_type = code.type >= kString;
    to.line("let {}{}{} = {}", spelt, needs_type ? ": " : "", needs_type ? type_name(code.type) : "", code.text);
    return {spelt, code.type, Binding::atom, true};
}

}  // namespace ssf::import::ink
