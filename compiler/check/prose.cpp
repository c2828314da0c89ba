#include "compiler/check/prose.h"

#include <algorithm>
#include <utility>

#include "compiler/check/arguments.h"
#include "compiler/check/expressions.h"
#include "compiler/check/habits.h"
#include "compiler/check/keys.h"
#include "compiler/check/markup_reports.h"
#include "runtime/value/hash.h"
#include "runtime/value/limits.h"
#include "runtime/value/markup.h"
#include "runtime/value/numbers.h"
#include "runtime/value/scalars.h"

namespace ssf::checking {
namespace {

static_assert(ast::kEscapedBracket == kLiteralBracket);

Typed string_piece(std::string_view piece) {
    std::string chars(piece);
    std::replace(chars.begin(), chars.end(), ast::kEscapedBracket, '[');
    return string_constant(std::move(chars));
}

void append_constant(std::string& out, const Typed& value, const ir::Story& story) {
    if (is_scalar(value.type)) append_scalar(story.view(), value.type, {value.bits}, out);
    out += value.chars;
}

// Each literal gets a message of its own, so that equal lines can be translated apart.
abi::Str add_message(Context& context, const ast::String& string, Span span) {
    std::string& text = context.world.out.text;
    const abi::Str offset = count_of(text);
    if (string.raw) {
        text += string.head;
    } else {
        warn_of_bare_values(context, span);
        std::string whole;
        if (!string.holes.empty()) whole = string.head;
        for (std::size_t at = 0; at < string.holes.size(); ++at) {
            append_hole(whole, at);
            whole += string.holes[at].after;
        }
        // Each report searches the string for its tag.
        constexpr std::size_t kMostReports = 20;
        const auto problems = compile_markup(string.holes.empty() ? string.head : whole, text);
        for (std::size_t at = 0; at < std::min(problems.size(), kMostReports); ++at)
            report_markup(problems[at], span, context.diagnostics);
    }
    if (text.size() - offset > kLongestString) report_too_long(span, context.diagnostics);
    text += '\0';
    context.fingerprints.note_prose(span, offset);
    list_message(context, offset, span, &string);
    return offset;
}

}  // namespace

Typed lower_string(Context& context, const ast::String& string, Span span, bool as_text) {
    if (string.holes.empty() && as_text) return {kText, Place::constant, add_message(context, string, span)};
    if (string.holes.empty()) return join_parts(context, {string_piece(string.head)}, span);
    std::vector<Typed> values;
    const TypeId hint = as_text ? kText : kWrong;
    const Prose outer = context.prose;
    context.prose = {ir::Message::Role::other, outer.character, {}};
    for (const ast::Hole& hole : string.holes) {
        values.push_back(lower_expression(context, hole.value, hint));
        as_text = as_text || values.back().type == kText;
    }
    context.prose = outer;
    if (std::any_of(values.begin(), values.end(), [](const Typed& value) { return value.wrong(); })) return {};
    if (as_text) {
        Typed text = context.out.new_slot(kText);
        const Typed message{kText, Place::constant, add_message(context, string, span)};
        context.out.add(op::Message{.result = context.out.use(text),
                                    .message = context.out.use(message),
                                    .holes = {context.out.use_all(values)}});
        return text;
    }
    std::vector<Typed> parts{string_piece(string.head)};
    for (std::size_t at = 0; at < values.size(); ++at) {
        parts.push_back(std::move(values[at]));
        parts.push_back(string_piece(string.holes[at].after));
    }
    return join_parts(context, parts, span);
}

Typed join_parts(Context& context, const std::vector<Typed>& parts, Span span) {
    std::vector<Typed> merged;
    for (const Typed& part : parts) {
        if (!part.constant()) {
            merged.push_back(part);
            continue;
        }
        if (part.type == kString && part.chars.empty()) continue;
        if (merged.empty() || !merged.back().constant()) merged.push_back(string_constant(""));
        append_constant(merged.back().chars, part, context.world.out);
        if (merged.back().chars.size() > kLongestString) {
            report_too_long(span, context.diagnostics);
            return {};
        }
    }
    if (merged.empty()) return string_constant("");
    if (merged.size() == 1 && merged[0].type == kString) return std::move(merged[0]);
    Typed string = context.out.new_slot(kString);
    context.out.add(op::Format{.result = context.out.use(string), .parts = {context.out.use_all(merged)}});
    return string;
}

void list_message(Context& context, abi::Str text, Span span, const ast::String* string) {
    if (!context.world.options.list_messages) return;
    ir::Message& listed = context.world.out.messages.emplace_back(
        ir::Message{context.prose.role, text, context.action, context.prose.character, span, context.prose.voice, {}});
    if (string == nullptr) return;
    for (const ast::Hole& hole : string->holes) listed.holes.emplace_back(hole.value.span.text());
}

Typed lower_shown(Context& context, const ast::Expr& expr, ir::Message::Role role, Word character) {
    context.prose.role = role;
    context.prose.character = character;
    Typed text = expect(context, expr, kText);
    context.prose = {};
    return text;
}

std::pair<op::Line, Word> line_parts(Context& context, RunSymbol* character, Arguments arguments, Span span) {
    const auto given = sort_arguments(context, character != nullptr ? character->name : "", arguments, span, 1,
                                      character != nullptr ? 2 : 1, {"voice"});
    if (!given) return {};
    const bool has_face = character != nullptr && (*given)[1] != nullptr;
    const ast::Expr& words = *(*given)[has_face ? 1 : 0];
    const Word speaker = character != nullptr ? character->row : kNone;
    Typed name, face, voice;
    if (character != nullptr && character->name_func != kNone) {
        name = context.out.new_slot(kText);
        context.out.add(op::Call{.result = context.out.use(name), .action = character->name_func});
    }
    if (has_face) {
        const ast::Expr& expr = *(*given)[0];
        const std::string prefix = character->images.empty() ? "" : character->images + '/';
        const auto use = context.names.name_in(expr, "an expression");
        const std::size_t reports = context.diagnostics.all().size();
        if (use) face = convert(context, string_constant(prefix + use->spelling()), kImage, expr.span);
        for (Diagnostic& report : std::span(context.diagnostics.all()).subspan(reports)) {
            // The writer wrote only the last part of the path.
            if (!report.fix) continue;
            const std::string path = std::exchange(report.fix, {})->replacement;
            if (path.starts_with(prefix)) report.did_you_mean(path.substr(prefix.size()));
        }
    }
    if (given->back() != nullptr) voice = expect(context, *given->back(), kAudio);
    context.prose.voice = voice.chars;
    const std::size_t reports = context.diagnostics.all().size();
    const Typed text = lower_shown(context, words, ir::Message::Role::line, speaker);
    if (character != nullptr && !has_face && !bare_name(words).empty()) {
        for (Diagnostic& report : std::span(context.diagnostics.all()).subspan(reports)) {
            if (!report.fix && text.wrong() && report.kind.name == "unknown-variable")
                report.hint = fmt::format("after an expression come the words, as in `{} {} \"…\"`", character->name,
                                          bare_name(words));
        }
    }
    Builder& out = context.out;
    return {{.character = speaker,
             .name = out.use(name),
             .text = out.use(text),
             .face = out.use(face),
             .voice = out.use(voice)},
            source_key(words)};
}

void lower_line(Context& context, RunSymbol* character, Arguments arguments, Span span, bool extends) {
    note_pause(context, span, "shows a line");
    const auto* string =
        arguments.size() == 1 && !arguments[0].name ? std::get_if<ast::String>(&arguments[0].value.node) : nullptr;
    if (string != nullptr && string->holes.empty() && !extends &&
        (character == nullptr || character->name_func == kNone)) {
        const Word speaker = character != nullptr ? character->row : kNone;
        context.prose.role = ir::Message::Role::line;
        context.prose.character = speaker;
        context.out.add(
            op::PlainLine{.character = speaker, .message = add_message(context, *string, arguments[0].value.span)},
            source_key(arguments[0].value));
        context.prose.role = ir::Message::Role::other;
        context.prose.character = kNone;
        return;
    }
    context.out.start_with_op();
    const auto [line, key] = line_parts(context, character, arguments, span);
    context.out.add(op::Say{.line = line, .extends = context.out.use(bool_constant(extends))}, key);
}

void lower_extend(Context& context, const ast::Builtin& builtin, Span span) {
    lower_line(context, nullptr, builtin.arguments, span, true);
}

void lower_pause(Context& context, const ast::Builtin&, Span span) {
    note_pause(context, span, "pauses");
    context.out.add(op::Pause{}, key_of("pause"));
}

}  // namespace ssf::checking
