#include "compiler/check/prose.h"

#include <algorithm>
#include <utility>

#include "compiler/check/arguments.h"
#include "compiler/check/dispatch.h"
#include "compiler/check/expressions.h"
#include "compiler/check/habits.h"
#include "compiler/check/keys.h"
#include "compiler/check/markup_reports.h"
#include "compiler/check/screens.h"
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

std::vector<Typed> parts_of(const ast::String& string, std::vector<Typed> values) {
    std::vector<Typed> parts{string_piece(string.head)};
    for (std::size_t at = 0; at < values.size(); ++at) {
        parts.push_back(std::move(values[at]));
        parts.push_back(string_piece(string.holes[at].after));
    }
    return parts;
}

std::optional<std::string> markup_target(Context& context, std::string_view name, std::string_view value, Span span) {
    if (name == "link") return link_to_screen(context, value, span);
    const Typed image = context.names.resource(kImage, value, span);
    if (is_figure(image.chars) || is_video(image.chars) || is_color(image.chars)) return {};
    return image.chars;
}

}  // namespace

void append_template(Context& context, const ast::String& string, Span span, std::size_t first_hole, std::string& out) {
    const std::size_t start = out.size();
    if (string.raw || string.bare) {
        out += string.head;
    } else {
        warn_of_bare_values(context, string, span);
        std::string whole;
        if (!string.holes.empty()) whole = string.head;
        for (std::size_t at = 0; at < string.holes.size(); ++at) {
            append_hole(whole, first_hole + at);
            whole += string.holes[at].after;
        }
        const auto resolve = [&](std::string_view name, std::string_view value) {
            std::optional<std::string> target = markup_target(context, name, value, narrowed(span, value));
            if (target) context.targets[fmt::format("{}={}", name, value)] = *target;
            return target;
        };
        // Each report searches the string for its tag.
        constexpr std::size_t kMostReports = 20;
        const auto problems =
            compile_markup(string.holes.empty() ? string.head : whole, out, {context.world.has_new_markup, resolve});
        for (std::size_t at = 0; at < std::min(problems.size(), kMostReports); ++at)
            report_markup(problems[at], span, context.diagnostics);
    }
    if (out.size() - start > kLongestString) report_too_long(span, context.diagnostics);
}

abi::Str add_message(Context& context, const ast::String& string, Span span, std::span<const Typed> holes) {
    std::string& text = context.world.out.text;
    // A picture or a link may add to the story's text, so it cannot be worked out in place.
    const bool in_place = string.bare || !context.world.has_new_markup;
    std::string apart;
    if (!in_place) append_template(context, string, span, 0, apart);
    const abi::Str offset = count_of(text);
    in_place ? append_template(context, string, span, 0, text) : void(text += apart);
    text += '\0';
    context.fingerprints.note_prose(span, offset);
    if (!context.world.options.list_messages) return offset;
    std::vector<const ast::Expr*> sources;
    for (const ast::Hole& hole : string.holes) sources.push_back(&hole.value);
    list_message(context, offset, span, sources, holes);
    return offset;
}

Typed lower_hole(Context& context, const ast::Expr& expr, TypeId hint) {
    const Word character = context.prose.character;
    Prose outer = std::exchange(context.prose, {ir::Message::Role::other, character, {}});
    Typed value = lower_expression(context, expr, hint);
    context.prose = std::move(outer);
    return can_print(context, value.type, expr.span) ? value : Typed{};
}

Typed fill_message(Context& context, abi::Str message, std::span<const Typed> holes) {
    Typed text = context.out.new_slot(kText);
    context.out.add(op::Message{.result = context.out.use(text),
                                .message = context.out.use({kText, Place::constant, message}),
                                .holes = {context.out.use_all(holes)}});
    return text;
}

Typed lower_string(Context& context, const ast::String& string, Span span, bool as_text) {
    if (string.holes.empty() && as_text) return {kText, Place::constant, add_message(context, string, span)};
    if (string.holes.empty()) return join_parts(context, {string_piece(string.head)}, span);
    std::vector<Typed> values;
    const TypeId hint = as_text ? kText : kWrong;
    for (const ast::Hole& hole : string.holes) {
        values.push_back(lower_hole(context, hole.value, hint));
        as_text = as_text || values.back().type == kText;
    }
    if (std::ranges::any_of(values, &Typed::wrong)) return {};
    if (as_text) return fill_message(context, add_message(context, string, span, values), values);
    return join_parts(context, parts_of(string, std::move(values)), span);
}

Typed lower_file_name(Context& context, const ast::String& string, Span span, TypeId type) {
    std::vector<Typed> values, members;
    for (const ast::Hole& hole : string.holes) {
        const Typed& value = values.emplace_back(lower_hole(context, hole.value, kWrong));
        if (value.type == kText) return convert(context, value, type, hole.value.span);
        if (value.wrong()) return {};
        if (!value.constant()) members.push_back(value);
    }
    const std::vector<Typed> parts = parts_of(string, std::move(values));
    const auto is_enum = [](const Typed& one) { return abi::kind_of(one.type) == Type::enumeration; };
    if (members.empty() || !std::ranges::all_of(members, is_enum)) return join_parts(context, parts, span);
    return file_by_members(
        context, type, std::move(members), span, [parts, &story = context.world.out](std::span<const Word> chosen) {
            std::string name;
            auto next = chosen.begin();
            for (const Typed& part : parts)
                append_constant(name, part.constant() ? part : Typed{part.type, Place::constant, *next++}, story);
            return name;
        });
}

Typed join_parts(Context& context, const std::vector<Typed>& parts, Span span) {
    std::vector<Typed> merged;
    for (const Typed& part : parts) {
        if (!part.constant() || is_composite(part.type)) {
            merged.push_back(part);
            continue;
        }
        if (part.type == kString && part.chars.empty()) continue;
        if (merged.empty() || !merged.back().constant() || merged.back().type != kString)
            merged.push_back(string_constant(""));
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

ir::Message* list_message(Context& context, abi::Str text, Span span, std::span<const ast::Expr* const> sources,
                          std::span<const Typed> holes) {
    if (!context.world.options.list_messages) return nullptr;
    const Prose& prose = context.prose;
    ir::Message& listed = context.world.out.messages.emplace_back(ir::Message{
        prose.role, prose.can_take_voice, context.world.has_new_markup, text, context.action, prose.character, span});
    if (!prose.voice.empty()) listed.add_details().voice = prose.voice;
    if (!prose.subject.empty()) listed.add_details().subject = prose.subject;
    if (!context.targets.empty()) listed.add_details().targets = std::exchange(context.targets, {});
    for (const ast::Expr* source : sources) listed.add_details().holes.emplace_back(source->span.text());
    for (const Typed& hole : holes) listed.add_details().hole_types.push_back(hole.type);
    return &listed;
}

Typed lower_shown(Context& context, const ast::Expr& expr, ir::Message::Role role, Word character) {
    using Role = ir::Message::Role;
    const Unvarying unvarying(context, role == Role::option ? "an option's label"
                                       : role == Role::name ? "a name"
                                                            : context.unvarying);
    context.prose.role = role;
    context.prose.character = character;
    Typed text = expect(context, expr, kText);
    context.prose = {};
    return text;
}

}  // namespace ssf::checking
