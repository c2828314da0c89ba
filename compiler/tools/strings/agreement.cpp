#include "compiler/tools/strings/agreement.h"

#include <fmt/core.h>

#include "compiler/base/overloaded.h"
#include "compiler/parse/parse.h"
#include "compiler/tools/strings/notation.h"
#include "runtime/value/formula.h"
#include "runtime/value/markup.h"
#include "runtime/value/numbers.h"
#include "runtime/value/unicode.h"

namespace ssf::strings {
namespace {

using abi::Type;
using abi::TypeId;

struct BadAgreement {
    std::string message, hint;
};

class AgreementWriter {
public:
    using Placeholder = std::function<bool(std::string_view, std::string&)>;

    AgreementWriter(const ir::Message& message, const Setting& setting, const Placeholder& placeholder)
        : message_(message), story_(setting.story), plurals_(setting.plurals), placeholder_(placeholder) {}

    bool fine = true;

    std::string words(const ast::Expr& expr) {
        std::string out;
        const auto* call = std::get_if<ast::Call>(&expr.node);
        if (const auto* string = std::get_if<ast::String>(&expr.node)) {
            out = string->head;
            for (const ast::Hole& hole : string->holes) out.append(words(hole.value)).append(hole.after);
        } else if (const auto* test = std::get_if<ast::Conditional>(&expr.node)) {
            std::string formula;
            require(Type::boolean, *test->condition, formula);
            append_alternatives(out, formula, {test->if_false ? words(*test->if_false) : "", words(*test->if_true)});
        } else if (call != nullptr && call->callee->name.text == "plural" && !find_hole(expr)) {
            plural(*call, out);
        } else {
            fine = placeholder_(expr.span.text(), out) && fine;
        }
        return out;
    }

private:
    static constexpr TypeId kNumber = abi::type_id(Type::real), kBool = abi::type_id(Type::boolean);

    void plural(const ast::Call& call, std::string& out) {
        if (!plurals_)
            throw BadAgreement{"the `Plural-Forms` in this file's header is not well formed",
                               "write it like `nplurals=2; plural=(n != 1);`"};
        if (call.arguments.size() != plurals_->forms + 1) {
            throw BadAgreement{fmt::format("`plural` takes a number and, in this language, {} form{}", plurals_->forms,
                                           plurals_->forms == 1 ? "" : "s"),
                               "the header's `Plural-Forms` says how many"};
        }
        std::string formula;
        require(Type::real, call.arguments[0].value, formula);
        std::vector<std::string> forms;
        for (const ast::Argument& form : std::span(call.arguments).subspan(1)) forms.push_back(words(form.value));
        append_alternatives(out, formula + plurals_->formula, forms);
    }

    std::optional<std::size_t> find_hole(const ast::Expr& expr) const {
        const std::string source = on_one_line(expr.span.text());
        for (std::size_t at = 0; at < message_.details().holes.size(); ++at) {
            if (on_one_line(message_.details().holes[at]) == source) return at;
        }
        return {};
    }

    std::optional<abi::Word> find_variable(std::string_view name) const {
        const bool offered =
            fmt::format(" {}", story_.setting("for_translators")).find(fmt::format(" {} ", name)) != std::string::npos;
        for (abi::Word row = 0; offered && row < story_.variables.size(); ++row) {
            const abi::Variable& one = story_.variables[row];
            if (one.role == abi::Variable::ordinary && one.scene == abi::kNone && story_.str(one.name) == name)
                return row;
        }
        return {};
    }

    void require(Type kind, const ast::Expr& expr, std::string& formula) {
        if (abi::kind_of(value(expr, formula)) == kind) return;
        throw BadAgreement{
            fmt::format("`{}` is not {}", expr.span.text(), kind == Type::boolean ? "a test" : "a number"),
            kind == Type::boolean ? "compare it, as in `… == 1`" : ""};
    }

    // A value is read as the words that it prints as, so a number is made one again.
    static TypeId read(char source, std::size_t index, TypeId type, const ast::Expr& expr, std::string& formula) {
        const Type kind = abi::kind_of(type);
        if (!abi::is_scalar(kind) && kind != Type::string)
            throw BadAgreement{fmt::format("`{}` cannot be tested", expr.span.text()),
                               "only a number, a bool, a string or a member can"};
        const bool is_number = kind == Type::integer || kind == Type::real;
        formula += fmt::format("{}{} {}", source, index, is_number ? "#0 + " : "");
        return is_number ? kNumber : type;
    }

    // `other` is the type that it is compared with.
    TypeId name(const ast::Path& path, const ast::Expr& expr, TypeId other, std::string& formula) const {
        if (const auto row = path.scope.text.empty() ? find_variable(path.name.text) : std::nullopt)
            return read('v', *row, story_.variables[*row].type, expr, formula);
        if (abi::kind_of(other) == Type::enumeration) {
            const std::string_view type = story_.str(story_.types[abi::row_of(other)].name);
            for (const abi::TypePart& member : story_.view().parts_of(other)) {
                if (story_.str(member.name) != path.name.text || (!path.scope.text.empty() && path.scope.text != type))
                    continue;
                append_formula_string(formula, path.name.text);
                return other;
            }
            throw BadAgreement{fmt::format("`{}` has no member `{}`", type, path.name.text), ""};
        }
        throw BadAgreement{
            fmt::format("a translation cannot read `{}`", expr.span.text()),
            "it can test the line's own placeholders, and the variables in the manifest's `for_translators`"};
    }

    TypeId binary(const ast::Binary& node, const ast::Expr& expr, std::string& formula) {
        using Op = ast::BinaryOp;
        if (node.op == Op::logical_and || node.op == Op::logical_or) {
            require(Type::boolean, *node.left, formula);
            require(Type::boolean, *node.right, formula);
            formula += node.op == Op::logical_and ? "&& " : "|| ";
            return kBool;
        }
        if (const auto* divisor = std::get_if<ast::Int>(&node.right->node);
            node.op == Op::remainder && divisor != nullptr && divisor->value > 0) {
            require(Type::real, *node.left, formula);
            formula += fmt::format("#{} % ", divisor->value);
            return kNumber;
        }
        static const std::map<Op, std::string_view> kSigns = {{Op::equal, "=="},  {Op::not_equal, "!="},
                                                              {Op::less, "<"},    {Op::less_equal, "<="},
                                                              {Op::greater, ">"}, {Op::greater_equal, ">="}};
        if (!kSigns.contains(node.op)) throw refusal(expr);
        const TypeId left = value(*node.left, formula), right = value(*node.right, formula, left);
        if (left != right || (left != kNumber && node.op != Op::equal && node.op != Op::not_equal))
            throw BadAgreement{fmt::format("the two sides of `{}` cannot be compared this way", expr.span.text()), ""};
        formula.append(kSigns.at(node.op)) += ' ';
        return kBool;
    }

    static BadAgreement refusal(const ast::Expr& expr) {
        return {fmt::format("a translation cannot work out `{}`", expr.span.text()),
                "it has comparisons, `and`, `or`, `not`, and `%` by a whole number"};
    }

    TypeId value(const ast::Expr& expr, std::string& formula, TypeId other = {}) {
        if (const auto hole = find_hole(expr))
            return read('h', *hole, message_.details().hole_types[*hole], expr, formula);
        const auto number = [&](double real, TypeId type) {
            append_float(formula += '#', real);
            formula += ' ';
            return type;
        };
        return std::visit(Overloaded{
                              [&](const ast::Int& node) { return number(static_cast<double>(node.value), kNumber); },
                              [&](const ast::Float& node) { return number(node.value, kNumber); },
                              [&](const ast::Bool& node) { return number(node.value ? 1 : 0, kBool); },
                              [&](const ast::String& node) {
                                  if (!node.holes.empty()) throw refusal(expr);
                                  append_formula_string(formula, node.head);
                                  return abi::type_id(Type::string);
                              },
                              [&](const ast::Reference& node) { return name(*node.path, expr, other, formula); },
                              [&](const ast::Binary& node) { return binary(node, expr, formula); },
                              [&](const ast::Unary& node) {
                                  if (node.op != ast::UnaryOp::logical_not) throw refusal(expr);
                                  require(Type::boolean, *node.operand, formula);
                                  formula += "! ";
                                  return kBool;
                              },
                              [&](const auto&) -> TypeId { throw refusal(expr); },
                          },
                          expr.node);
    }

    const ir::Message& message_;
    const ir::Story& story_;
    const std::optional<PluralRule>& plurals_;
    const Placeholder& placeholder_;
};

}  // namespace

bool is_agreement(std::string_view inside) {
    inside = trim(inside);
    return inside.starts_with("if ") || inside.starts_with("if(") || inside.starts_with("plural(");
}

bool append_agreement(std::string_view written, const ir::Message& message, const Setting& setting, Span span,
                      const std::function<bool(std::string_view, std::string&)>& append_placeholder,
                      Diagnostics& diagnostics, std::string& out) {
    Diagnostics syntax;
    const auto file = parse(std::make_shared<Source>("", "", fmt::format("const words = \"{}\"\n", written)), syntax);
    try {
        if (syntax.has_errors() || file->declarations.variables.size() != 1) {
            throw BadAgreement{fmt::format("`{}` is not well formed", written),
                               "write it like ${if n > 1 then \\\"s\\\"} or ${plural(n, \\\"one\\\", \\\"many\\\")}"};
        }
        AgreementWriter writer(message, setting, append_placeholder);
        out += writer.words(file->declarations.variables[0].value);
        return writer.fine;
    } catch (const BadAgreement& bad) {
        diagnostics.error(Kind{"bad-agreement"}, span, bad.message, bad.hint);
        return false;
    }
}

}  // namespace ssf::strings
