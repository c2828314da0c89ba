#include <fmt/core.h>

#include <typeinfo>
#include <utility>

#include "compiler/parse/tree_builder.h"

namespace ssf::parsing {
namespace {

ast::Keyword keyword_of(const Lexeme& lexeme) { return static_cast<ast::Keyword>(lexeme.type - kFirstKeyword); }

// Quicker than dynamic_cast.
const PlainStatements* as_plain(const Grammar::StatementContext& context) {
    return typeid(context) == typeid(PlainStatements) ? static_cast<const PlainStatements*>(&context) : nullptr;
}

template <class Node>
std::unique_ptr<Node> boxed(Node node) {
    return std::make_unique<Node>(std::move(node));
}

}  // namespace

ast::Block TreeBuilder::block(const Grammar::BlockContext* context) {
    if (context == nullptr) return {};
    return {span(*context), statements(context->statements)};
}

std::vector<ast::Statement> TreeBuilder::statements(const std::vector<Grammar::StatementContext*>& contexts) {
    std::size_t count = 0;
    for (const auto* context : contexts) count += as_plain(*context) != nullptr ? as_plain(*context)->count : 1;
    std::vector<ast::Statement> made;
    made.reserve(count);
    for (const auto* context : contexts) {
        if (const PlainStatements* plain = as_plain(*context)) {
            plain_statements(*plain, made);
        } else {
            made.push_back(statement(*context));
        }
    }
    return made;
}

std::unique_ptr<ast::Block> TreeBuilder::branch(const Grammar::BranchContext* context) {
    if (context == nullptr) return nullptr;
    if (context->asBlock != nullptr) return boxed(block(context->asBlock));
    return boxed(ast::Block{span(*context), statements({context->asStatement})});
}

ast::Statement TreeBuilder::statement(const Grammar::StatementContext& context) {
    const auto node = [&]() -> Node {
        if (context.asRun != nullptr) return run(*context.asRun);
        if (context.asNarration != nullptr) return narration(*context.asNarration);
        if (context.asOperator != nullptr) return sl_operator(*context.asOperator);
        if (context.asBuiltin != nullptr) return builtin(*context.asBuiltin);
        if (context.asElement != nullptr) return element(*context.asElement);
        if (context.asLet != nullptr) return let(*context.asLet);
        if (context.asIf != nullptr) return if_chain(*context.asIf);
        if (context.asTag != nullptr) return renamed_tag(*context.asTag);
        if (context.asChoice != nullptr) return choice(*context.asChoice);
        if (context.asFor != nullptr) return for_loop(*context.asFor);
        if (context.asMatch != nullptr) return matching(*context.asMatch);
        if (const auto* loop = context.asWhile) {
            return ast::While{
                boxed(ast::Arm{value(loop->exception ? nullptr : loop->condition, *loop), block(loop->body)})};
        }
        return ast::Invalid{};
    };
    return {span(context), node()};
}

TreeBuilder::Node TreeBuilder::run(const Grammar::RunContext& context) {
    if (context.exception) return ast::Invalid{};
    const ast::Path target = path(context.start, context.inner);
    std::unique_ptr<ast::Expr> whole;
    if (!context.suffixes.empty()) {
        const Span start{&source_, lexeme_of(context.start).begin, target.name.span.end};
        whole = boxed(suffixed({start, ast::Reference{boxed(target)}}, context.suffixes));
    }
    if (context.op == nullptr) {
        if (context.arguments.size() > 2 && has_inner_quote(context)) return ast::Invalid{};
        ast::Run made{target, {}, std::move(whole)};
        arguments(context.arguments, made.arguments);
        return made;
    }
    ast::Assign made{target, {}, boxed(expression(*context.value)), std::move(whole)};
    const std::uint32_t op = lexeme_of(context.op).type;
    if (op == Grammar::ADD_ASSIGN) made.op = ast::BinaryOp::add;
    if (op == Grammar::SUBTRACT_ASSIGN) made.op = ast::BinaryOp::subtract;
    if (op == Grammar::MULTIPLY_ASSIGN) made.op = ast::BinaryOp::multiply;
    return made;
}

TreeBuilder::Node TreeBuilder::element(const Grammar::ElementContext& context) {
    if (context.exception || (context.arguments.size() > 2 && has_inner_quote(context))) return ast::Invalid{};
    ast::Element made{name(context.start), {}, {}, context.body != nullptr ? boxed(block(context.body)) : nullptr};
    arguments(context.arguments, made.arguments);
    if (context.condition != nullptr) made.needs = boxed(expression(*context.condition));
    return made;
}

TreeBuilder::Node TreeBuilder::narration(const Grammar::NarrationContext& context) {
    if (context.exception || (context.arguments.size() > 1 && has_inner_quote(context))) return ast::Invalid{};
    ast::Run made;
    made.arguments.reserve(1 + context.arguments.size());
    made.arguments.push_back({nullptr, string(*context.words)});
    arguments(context.arguments, made.arguments);
    return made;
}

// "She said "hi" to me" is three arguments to the grammar.
bool TreeBuilder::has_inner_quote(const Context& context) {
    const Lexeme* quote = nullptr;
    for (const Lexeme* at = &lexeme_of(context.start); at < &lexeme_of(context.stop); ++at) {
        if (quote == nullptr && ends_inside_prose(at[0], at[1])) quote = at;
        if (quote != nullptr && at[1].starts_string() && at->end == at[1].begin && !at->assigns()) {
            report_inner_quote({&source_, quote->end - 1, quote->end}, diagnostics_);
            return true;
        }
    }
    return false;
}

TreeBuilder::Node TreeBuilder::sl_operator(const Grammar::SlOperatorContext& context) {
    if (context.exception) return ast::Invalid{};
    const Lexeme& keyword = lexeme_of(context.start);
    ast::Builtin made{keyword_of(keyword), span(keyword), {}, {}, {}};
    made.arguments.reserve(context.operands.size() + context.named.size());
    for (const auto* one : context.operands) {
        const ast::BuiltinParameter& parameter = keyword.keyword().parameters[made.arguments.size()];
        const bool no_callback = parameter.type == "callback" && lexeme_of(one->stop).type == Grammar::NONE;
        made.arguments.push_back({nullptr, operand(*one->value, parameter.takes_name() && !no_callback)});
    }
    for (const auto* one : context.named) made.arguments.push_back({boxed(name(one->start)), atom(*one->value)});
    if (context.ways != nullptr) {
        made.body = branch(context.ways->ifTrue);
        made.else_body = branch(context.ways->ifFalse);
    }
    return made;
}

TreeBuilder::Node TreeBuilder::builtin(const Grammar::BuiltinContext& context) {
    if (context.exception) return ast::Invalid{};
    const Lexeme& keyword = lexeme_of(context.start);
    ast::Builtin made{keyword_of(keyword), span(keyword), {}, branch(context.forked), {}};
    if (keyword.keyword().parameters[0].takes_name() && context.arguments.size() == 1 &&
        context.arguments[0]->label == nullptr) {
        made.arguments.push_back({nullptr, operand(*context.arguments[0]->value, true)});
    } else {
        arguments(context.arguments, made.arguments);
    }
    if (context.result != nullptr) made.arguments.push_back({nullptr, expression(*context.result)});
    if (context.body != nullptr) made.body = boxed(block(context.body));
    return made;
}

void TreeBuilder::arguments(std::span<Grammar::ArgumentContext* const> contexts, std::vector<ast::Argument>& into) {
    into.reserve(into.size() + contexts.size());
    for (const auto* one : contexts) {
        into.push_back({one->label != nullptr ? boxed(name(one->label)) : nullptr, operand(*one->value, false)});
    }
}

TreeBuilder::Node TreeBuilder::let(const Grammar::LetContext& context) {
    if (context.name == nullptr) return ast::Invalid{};
    return ast::Let{name(context.name), context.type != nullptr ? boxed(type(context.type)) : nullptr,
                    context.exception ? nullptr : boxed(expression(*context.value)),
                    lexeme_of(context.start).type == Grammar::VIEW_VAR};
}

TreeBuilder::Node TreeBuilder::if_chain(const Grammar::IfChainContext& context) {
    ast::If made;
    made.arms.reserve(context.bodies.size());
    for (std::size_t at = 0; at < context.bodies.size(); ++at) {
        // The last condition that was read may have been cut short by the error.
        const bool whole = at + (context.exception ? 1 : 0) < context.conditions.size();
        made.arms.push_back({value(whole ? context.conditions[at] : nullptr, context), block(context.bodies[at])});
    }
    if (context.elseBody != nullptr) made.else_body = boxed(block(context.elseBody));
    return made;
}

std::unique_ptr<ast::LoopHead> TreeBuilder::loop_head(const Grammar::LoopHeadContext& context) {
    return boxed(ast::LoopHead{name(context.first), name(context.second), expression(*context.over)});
}

TreeBuilder::Node TreeBuilder::for_loop(const Grammar::ForLoopContext& context) {
    if (!context.exception) return ast::For{loop_head(*context.head), block(context.body)};
    // Its shape has the names, which the body uses.
    const Lexeme* word = &lexeme_of(context.start) + 1;
    const auto named = [&](const Lexeme& one) { return ast::Name{span(one).text(), span(one)}; };
    const ast::Name second = word[1].type == Grammar::COMMA ? named(word[2]) : ast::Name{};
    return ast::For{boxed(ast::LoopHead{named(word[0]), second, value(nullptr, context)}), block(context.body)};
}

TreeBuilder::Node TreeBuilder::matching(const Grammar::MatchingContext& context) {
    if (context.body == nullptr) return ast::Invalid{};
    ast::Match made{boxed(value(context.exception ? nullptr : context.subject, context)), {}, {}};
    for (const auto* one : context.body->arms) {
        if (!one->exception && one->values.empty()) {
            if (std::exchange(made.else_body, boxed(block(one->body)))) repeated(lexeme_of(one->start), "`match`");
            continue;
        }
        ast::Match::Case& added = made.cases.emplace_back(ast::Match::Case{{}, block(one->body)});
        if (one->exception) added.values.push_back(value(nullptr, *one));
        for (std::size_t at = 0; !one->exception && at < one->values.size(); ++at)
            added.values.push_back(expression(*one->values[at]));
    }
    return made;
}

// It is written among the arguments of the choice's line, and may be all of them.
void TreeBuilder::take_version(ast::Choice& choice) {
    std::vector<ast::Argument>& given = choice.line->arguments;
    const auto found =
        std::ranges::find_if(given, [](const ast::Argument& one) { return one.name && one.name->text == "version"; });
    if (found == given.end()) return;
    choice.version = boxed(std::move(found->value));
    given.erase(found);
    if (given.empty() && choice.line->target.name.text.empty()) choice.line.reset();
}

TreeBuilder::Node TreeBuilder::choice(const Grammar::ChoiceContext& context) {
    if (context.body == nullptr) return ast::Invalid{};
    ast::Choice made;
    if (!context.exception && !context.arguments.empty()) {
        made.line = std::make_unique<ast::Run>();
        std::span given(context.arguments);
        const auto* speaker = given[0]->label == nullptr ? given[0]->value->asReference : nullptr;
        const bool has_more = given.size() > 1 && given[1]->label == nullptr;
        if (speaker != nullptr && speaker->call == nullptr && (has_more || given[0]->value->suffixes.empty())) {
            made.line->target = path(speaker->start, speaker->inner);
            given = given.subspan(1);
        }
        const auto* first = context.arguments[0]->value;
        if (!made.line->target.name.text.empty() && !first->suffixes.empty()) made.line->speaker = boxed(atom(*first));
        arguments(given, made.line->arguments);
        take_version(made);
    }
    made.options.reserve(context.body->arms.size());
    made.layout = arms(*context.body, made, false);
    return made;
}

std::vector<ast::Offering> TreeBuilder::arms(const Grammar::ChoiceBodyContext& context, ast::Choice& into,
                                             bool nested) {
    std::vector<ast::Offering> layout;
    for (const auto* one : context.arms) {
        const Lexeme& first = lexeme_of(one->start);
        if (!one->exception && !one->groups.empty()) {
            ast::Offering& made = layout.emplace_back();
            if (one->head != nullptr) made.loop = loop_head(*one->head);
            for (const auto* condition : one->conditions) made.conditions.push_back(expression(*condition));
            for (const auto* group : one->groups) made.groups.push_back(arms(*group, into, true));
        } else if (nested && !one->exception && one->label == nullptr) {
            diagnostics_.error(Kind{"misplaced-arm"}, span(first),
                               fmt::format("`{}` belongs to the whole choice", span(first).text()),
                               "move it out of the `for` or `if`");
        } else {
            const std::size_t before = into.options.size();
            arm(*one, into);
            if (into.options.size() > before) layout.emplace_back();
        }
    }
    return layout;
}

void TreeBuilder::arm(const Grammar::ArmContext& context, ast::Choice& into) {
    const Lexeme& first = lexeme_of(context.start);
    if (context.exception) {
        // With a condition, so that what follows the choice still counts as reachable.
        if (context.body == nullptr) return;
        into.options.push_back({value(nullptr, context), false, {}, {}, value(nullptr, context), block(context.body)});
    } else if (context.label != nullptr) {
        ast::Option& option = into.options.emplace_back();
        option.label = atom(*context.label);
        for (const auto* one : context.modifiers) modifier(*one, option);
        option.body = block(context.body);
    } else if (context.time != nullptr) {
        if (into.timeout) repeated(first, "choice");
        into.timeout = boxed(ast::Arm{atom(*context.time), block(context.body)});
    } else {
        if (into.otherwise) repeated(first, "choice");
        into.otherwise = boxed(block(context.body));
    }
}

void TreeBuilder::modifier(const Grammar::ModifierContext& context, ast::Option& into) {
    const Lexeme& word = lexeme_of(context.start);
    if (word.type == Grammar::ONCE) {
        if (std::exchange(into.once, true)) repeated(word, "option");
    } else if (word.type == Grammar::NEEDS) {
        if (std::exchange(into.needs, boxed(expression(*context.condition)))) repeated(word, "option");
    } else if (word.type == Grammar::IF) {
        if (std::exchange(into.condition, expression(*context.condition))) repeated(word, "option");
    } else if (context.value == nullptr && span(word).text() == "touch") {
        if (!std::exchange(into.touch, {"touch", span(word)}).text.empty()) repeated(word, "option");
    } else if (context.value == nullptr) {
        unknown_modifier(word, true);
    } else if (span(word).text() == "met") {
        met_name(word, atom(*context.value), into);
    } else if (word.type == Grammar::AS || span(word).text() == "sprite") {
        auto& place = word.type == Grammar::AS ? into.tag : into.sprite;
        if (std::exchange(place, atom(*context.value))) repeated(word, "option");
    } else if (const std::string_view label = span(word).text();
               label == "version" || label == "hover" || label == "mark" || label == "object") {
        auto& place = label == "version" ? into.version
                      : label == "hover" ? into.hover
                      : label == "mark"  ? into.mark
                                         : into.object;
        if (std::exchange(place, boxed(atom(*context.value)))) repeated(word, "option");
    } else {
        unknown_modifier(word, false);
    }
}

void TreeBuilder::unknown_modifier(const Lexeme& word, bool is_bare) {
    diagnostics_.error(
        Kind{"unknown-argument"}, span(word),
        fmt::format("an option has no `{}{}`", span(word).text(), !is_bare && span(word).text() == "touch" ? "=" : ""),
        "it takes `once`, `as \"tag\"`, `sprite=\"name\"`, `object=\"name\"`, `touch`, `met=NAME`, "
        "`if CONDITION` and `needs CONDITION`");
}

void TreeBuilder::met_name(const Lexeme& word, const ast::Expr& value, ast::Option& into) {
    const auto* reference = std::get_if<ast::Reference>(&value.node);
    const ast::Path* path = reference != nullptr ? reference->path.get() : nullptr;
    if (path == nullptr || !path->scope.text.empty()) {
        diagnostics_.error(Kind{"unknown-argument"}, value.span, "`met=` takes a new name, with no quotes",
                           "as in `met=coin`; in the option's block, `coin` is then the name of the object");
    } else if (!std::exchange(into.met, path->name).text.empty()) {
        repeated(word, "option");
    }
}

void TreeBuilder::repeated(const Lexeme& word, std::string_view owner) {
    diagnostics_.error(Kind{"repeated-part"}, span(word),
                       fmt::format("this {} already has its `{}`", owner, span(word).text()),
                       word.type == Grammar::IF || word.type == Grammar::NEEDS ? "join the conditions with `and`"
                                                                               : "remove one of them");
}

}  // namespace ssf::parsing
