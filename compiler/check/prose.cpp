// Strings, text and lines.

#include <algorithm>

#include "compiler/check/lowering.h"
#include "compiler/check/markup_reports.h"
#include "runtime/value/limits.h"
#include "runtime/value/markup.h"
#include "runtime/value/numbers.h"

namespace ssf::checking {

static_assert(ast::kEscapedBracket == kLiteralBracket);

namespace {

Typed string_piece(std::string_view piece) {
    std::string chars(piece);
    std::replace(chars.begin(), chars.end(), ast::kEscapedBracket, '[');
    return string_constant(std::move(chars));
}

void append_constant(std::string& out, const Typed& value, const ir::Story& story) {
    if (value.type == kInt) append_int(out, value.bits);
    if (value.type == kFloat) append_float(out, value.real());
    if (value.type == kBool) out += bool_text(value.bits != 0);
    if (abi::type_of(value.type) == Type::enumeration) {
        out +=
            story.str(story.names[story.enums[abi::enum_of(value.type)].first_member + static_cast<Word>(value.bits)]);
    }
    out += value.chars;
}

}  // namespace

Typed Lowering::literal(const ast::String& string, Span span, bool as_text) {
    if (string.holes.empty() && as_text) return {kText, Place::constant, message(string, span)};
    if (string.holes.empty()) return join({string_piece(string.head)}, span);
    std::vector<Typed> values;
    const FullType hint = as_text ? kText : kWrong;
    const Prose outer = prose_;
    prose_ = {ir::Message::Role::other, outer.character, {}};
    for (const ast::Hole& hole : string.holes) {
        values.push_back(expression(hole.value, hint));
        as_text = as_text || values.back().type == kText;
    }
    prose_ = outer;
    if (std::any_of(values.begin(), values.end(), [](const Typed& value) { return value.wrong(); })) return {};
    if (as_text) {
        Typed text = out_.new_slot(kText);
        op_with(abi::OpKind::message, {text, Typed{kText, Place::constant, message(string, span)}}, values);
        return text;
    }
    std::vector<Typed> parts{string_piece(string.head)};
    for (std::size_t at = 0; at < values.size(); ++at) {
        parts.push_back(std::move(values[at]));
        parts.push_back(string_piece(string.holes[at].after));
    }
    return join(parts, span);
}

Typed Lowering::join(const std::vector<Typed>& parts, Span span) {
    std::vector<Typed> merged;
    for (const Typed& part : parts) {
        if (!part.constant()) {
            merged.push_back(part);
            continue;
        }
        if (part.type == kString && part.chars.empty()) continue;
        if (merged.empty() || !merged.back().constant()) merged.push_back(string_constant(""));
        append_constant(merged.back().chars, part, world_.out);
        if (merged.back().chars.size() > kLongestString) {
            report_too_long(span, world_.diagnostics);
            return {};
        }
    }
    if (merged.empty()) return string_constant("");
    if (merged.size() == 1 && merged[0].type == kString) return std::move(merged[0]);
    Typed string = out_.new_slot(kString);
    op_with(abi::OpKind::format, {string}, merged);
    return string;
}

// Each literal gets a message of its own, so that equal lines can be translated apart.
abi::Str Lowering::message(const ast::String& string, Span span) {
    std::string& text = world_.out.text;
    const abi::Str offset = count_of(text);
    if (string.raw) {
        text += string.head;
    } else {
        warn_of_bare_values(span);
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
            report_markup(problems[at], span, world_.diagnostics);
    }
    if (text.size() - offset > kLongestString) report_too_long(span, world_.diagnostics);
    text += '\0';
    list_message(offset, span, &string);
    return offset;
}

void Lowering::list_message(abi::Str text, Span span, const ast::String* string) {
    if (!world_.options.list_messages) return;
    ir::Message& listed = world_.out.messages.emplace_back(
        ir::Message{prose_.role, text, action_, prose_.character, span, prose_.voice, {}});
    if (string == nullptr) return;
    for (const ast::Hole& hole : string->holes) listed.holes.emplace_back(hole.value.span.text());
}

Typed Lowering::shown(const ast::Expr& expr, ir::Message::Role role, Word character) {
    prose_.role = role;
    prose_.character = character;
    Typed text = expect(expr, kText);
    prose_ = {};
    return text;
}

Typed Lowering::character_name(const ast::Expr& shown_name, Word character) {
    return shown(shown_name, ir::Message::Role::name, character);
}

std::pair<std::array<Typed, 5>, Word> Lowering::line_parts(RunSymbol* character, Arguments arguments, Span span) {
    const auto given = sort_arguments(character != nullptr ? character->name : "", arguments, span, 1,
                                      character != nullptr ? 2 : 1, {"voice"});
    if (!given) return {};
    const bool has_face = character != nullptr && (*given)[1] != nullptr;
    const ast::Expr& words = *(*given)[has_face ? 1 : 0];
    std::array<Typed, 5> parts;
    auto& [speaker, name, text, face, voice] = parts;
    if (character != nullptr) speaker = row(character->row);
    if (character != nullptr && character->name_func != kNone) {
        name = out_.new_slot(kText);
        out_.op(abi::OpKind::call, {name, row(character->name_func)});
    }
    if (has_face) {
        const ast::Expr& expr = *(*given)[0];
        const std::string prefix = character->images.empty() ? "" : character->images + '/';
        const auto use = name_in(expr, "an expression");
        const std::size_t reports = world_.diagnostics.all().size();
        if (use) face = convert(string_constant(prefix + use->spelling()), kImage, expr.span);
        for (Diagnostic& report : std::span(world_.diagnostics.all()).subspan(reports)) {
            // The writer wrote only the last part of the path.
            if (!report.fix) continue;
            const std::string path = std::exchange(report.fix, {})->replacement;
            if (path.starts_with(prefix)) report.did_you_mean(path.substr(prefix.size()));
        }
    }
    if (given->back() != nullptr) voice = expect(*given->back(), kAudio);
    prose_.voice = voice.chars;
    const std::size_t reports = world_.diagnostics.all().size();
    text = shown(words, ir::Message::Role::line, character != nullptr ? character->row : kNone);
    if (character != nullptr && !has_face && !bare_name(words).empty()) {
        for (Diagnostic& report : std::span(world_.diagnostics.all()).subspan(reports)) {
            if (!report.fix && text.wrong() && report.kind.name == "unknown-variable")
                report.hint = fmt::format("after an expression come the words, as in `{} {} \"…\"`", character->name,
                                          bare_name(words));
        }
    }
    return {parts, source_key(words)};
}

void Lowering::line(RunSymbol* character, Arguments arguments, Span span, bool extends) {
    pauses(span, "shows a line");
    const auto* string =
        arguments.size() == 1 && !arguments[0].name ? std::get_if<ast::String>(&arguments[0].value.node) : nullptr;
    if (string != nullptr && string->holes.empty() && !extends &&
        (character == nullptr || character->name_func == kNone)) {
        const Word speaker = character != nullptr ? character->row : kNone;
        prose_.role = ir::Message::Role::line;
        prose_.character = speaker;
        out_.bare_op(abi::OpKind::line, speaker + 1, message(*string, arguments[0].value.span),
                     source_key(arguments[0].value));
        prose_.role = ir::Message::Role::other;
        prose_.character = kNone;
        return;
    }
    const auto [parts, key] = line_parts(character, arguments, span);
    out_.op(abi::OpKind::say, {parts[0], parts[1], parts[2], parts[3], parts[4], bool_constant(extends)}, key);
}

void Lowering::pauses(Span span, std::string_view verb) {
    does(Effect::pauses, span, verb);
    if (flow_.gotos.empty() || !flow_.reachable || std::exchange(warned_of_goto_, true)) return;
    report_pause_after_goto(span, world_.diagnostics);
}

}  // namespace ssf::checking
