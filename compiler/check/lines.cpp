#include "compiler/check/lines.h"

#include <fmt/core.h>

#include "compiler/check/arguments.h"
#include "compiler/check/dispatch.h"
#include "compiler/check/expressions.h"
#include "compiler/check/figures.h"
#include "compiler/check/keys.h"
#include "compiler/check/messages.h"
#include "compiler/check/prose.h"
#include "compiler/check/voice_stamps.h"
#include "runtime/value/unicode.h"

namespace ssf::checking {
namespace {

Typed own_face(Context& context, const RunSymbol& character, const std::string& name, Span span) {
    const std::string& prefix = character.images;
    const std::size_t reports = context.diagnostics.all().size();
    Typed face = convert(context, string_constant(prefix + name), kImage, span);
    for (Diagnostic& report : std::span(context.diagnostics.all()).subspan(reports)) {
        // The writer wrote only the last part of the path.
        if (!report.fix) continue;
        const std::string path = std::exchange(report.fix, {})->replacement;
        if (path.starts_with(prefix)) report.did_you_mean(path.substr(prefix.size()));
    }
    return face;
}

Typed lower_face(Context& context, const Speaker& speaker, std::span<const ast::Expr* const> written) {
    World& world = context.world;
    std::vector<ast::Name> words;
    std::string spelt;
    for (const ast::Expr* expr : written) {
        const auto use = context.names.name_in(*expr, "an expression");
        if (!use) return {};
        words.push_back({world.keep(use->spelling()), expr->span});
        spelt.append(spelt.empty() ? "" : " ").append(words.back().text);
    }
    const Span span{words[0].span.source, words[0].span.begin, words.back().span.end};
    if (speaker.character != nullptr && !speaker.character->figure)
        return own_face(context, *speaker.character, spelt, span);
    if (speaker.character != nullptr)
        return convert(context, string_constant(figure_with(world, *speaker.character, words), kImage), kImage, span);
    return file_by_members(context, kImage, {speaker.value}, span, [&world, spelt](std::span<const Word> members) {
        const RunSymbol& character = *world.types.characters[members[0]];
        return character.figure ? fmt::format("{} {}", character.name, spelt) : character.images + spelt;
    });
}

// A line names one expression, or any number of a layered character's attributes.
std::size_t most_faces(Context& context, const Speaker& speaker, Arguments arguments) {
    const bool is_value = context.world.types.is(speaker.value.type, Named::character);
    if (speaker.character == nullptr && !is_value) return 0;
    if (is_value ? context.world.out.layers.empty() : !speaker.character->figure) return 1;
    const auto positional = std::ranges::count_if(arguments, [](const ast::Argument& one) { return !one.name; });
    return static_cast<std::size_t>(std::max<std::ptrdiff_t>(positional - 1, 1));
}

// Returns the recording, and notes its path for the voice tools. A stamped one may be yet to come.
Typed lower_voice(Context& context, const ast::Expr& recording) {
    const auto* string = std::get_if<ast::String>(&recording.node);
    if (string != nullptr && string->holes.empty() && is_stamped_voice(string->head)) {
        context.prose.voice = fmt::format("audio/{}", string->head);
        if (!context.world.assets.has(to_nfc(context.prose.voice))) return {};
    }
    Typed voice = expect(context, recording, kAudio);
    context.prose.voice = voice.chars;
    return voice;
}

Typed computed_name(Context& context, const RunSymbol& character) {
    if (character.name_func == kNone)
        return {kText, Place::constant, context.world.out.characters[character.row].shown};
    Typed name = context.out.new_slot(kText);
    context.out.add(op::Call{.result = context.out.use(name), .action = character.name_func});
    return name;
}

// Absent where the character's row has it.
Typed lower_speaker_name(Context& context, const Speaker& speaker) {
    Types& types = context.world.types;
    const auto is_computed = [](const RunSymbol* one) { return one->name_func != kNone; };
    if (speaker.character != nullptr)
        return is_computed(speaker.character) ? computed_name(context, *speaker.character) : Typed{};
    if (!types.is(speaker.value.type, Named::character)) return speaker.value;
    if (std::ranges::none_of(types.characters, is_computed)) return {};
    Typed any = speaker.value;
    any.carrier = kNone;
    return dispatch(context, "name", any, speaker.span, kText,
                    [&types](Context& body, Word member) { return computed_name(body, *types.characters[member]); });
}

// "Guard" "Halt!"
bool starts_with_name(Arguments arguments) {
    return arguments.size() > 1 && !arguments[0].name && !arguments[1].name &&
           std::holds_alternative<ast::String>(arguments[0].value.node);
}

std::pair<op::Line, Word> spoken_parts(Context& context, const Speaker& speaker, Arguments arguments, Span span,
                                       bool* glue) {
    RunSymbol* character = speaker.character;
    const bool is_value = context.world.types.is(speaker.value.type, Named::character);
    std::vector<std::string_view> named = {"voice"};
    if (glue != nullptr) named.emplace_back("glue");
    const std::size_t most = most_faces(context, speaker, arguments) + 1;
    const auto given =
        sort_arguments(context, character != nullptr ? character->name : "", arguments, span, 1, most, named);
    if (!given) return {};
    const bool has_face = most > 1 && (*given)[1] != nullptr;
    const ast::Expr &words = *(*given)[has_face ? most - 1 : 0], *recording = (*given)[most];
    if (glue != nullptr && given->back() != nullptr) *glue = constant_value(context, *given->back(), kBool).bits != 0;
    if (glue != nullptr && *glue && recording != nullptr) {
        context.diagnostics.error(Kind{"unknown-argument"}, recording->span,
                                  "a line with `glue=on` has no voice of its own",
                                  "give the recording to the line that ends it");
    }
    const Word row = character != nullptr ? character->row : kNone;
    const Typed name = lower_speaker_name(context, speaker);
    const Typed face = has_face ? lower_face(context, speaker, std::span(*given).first(most - 1)) : Typed{};
    const Typed voice = recording != nullptr ? lower_voice(context, *recording) : Typed{};
    if (!voice.wrong() && row != kNone) context.world.out.characters[row].traits |= abi::Character::voiced;
    context.prose.can_take_voice =
        recording == nullptr && (glue == nullptr || !*glue) && std::holds_alternative<ast::String>(words.node);
    const std::size_t reports = context.diagnostics.all().size();
    const Typed text = lower_shown(context, words, ir::Message::Role::line, row);
    if (character != nullptr && (!has_face || character->figure) && !bare_name(words).empty()) {
        for (Diagnostic& report : std::span(context.diagnostics.all()).subspan(reports)) {
            if (!report.fix && text.wrong() && report.kind.name == "unknown-variable")
                report.hint = fmt::format("after an expression come the words, as in `{} {} \"…\"`", character->name,
                                          bare_name(words));
        }
    }
    Builder& out = context.out;
    return {{.character = row,
             .name = out.use(name),
             .text = out.use(text),
             .face = out.use(face),
             .voice = out.use(voice),
             .who = out.use(is_value ? speaker.value : Typed{})},
            source_key(words)};
}

void lower_bare_line(Context& context, const Speaker& speaker, Arguments arguments, Span span) {
    const RunSymbol* character = speaker.character;
    const auto* string =
        arguments.size() == 1 && !arguments[0].name ? std::get_if<ast::String>(&arguments[0].value.node) : nullptr;
    if (string != nullptr && string->holes.empty() && speaker.value.wrong() &&
        (character == nullptr || character->name_func == kNone)) {
        const Word row = character != nullptr ? character->row : kNone;
        context.prose.role = ir::Message::Role::line;
        context.prose.character = row;
        context.prose.can_take_voice = true;
        const abi::Str message = add_message(context, *string, arguments[0].value.span);
        context.out.add(op::PlainLine{.character = row, .message = message}, source_key(arguments[0].value));
        context.prose.role = ir::Message::Role::other;
        context.prose.character = kNone;
        context.prose.can_take_voice = false;
        return;
    }
    context.out.start_with_op();
    bool glue = false;
    const auto [line, key] = line_parts(context, speaker, arguments, span, &glue);
    if (glue) return void(context.out.add(op::Glue{line}));
    context.out.add(op::Say{.line = line, .extends = context.out.use(bool_constant(false))}, key);
}

// on line_start { A }  anna "Hi."  on line_end { B }  =>  A; anna "Hi."; B
template <class Lower>
void between_hooks(Context& context, const Speaker& speaker, Arguments arguments, Span span, const Lower& lower) {
    note_pause(context, span, "shows a line");
    const auto is_glue = [](const ast::Argument& one) { return one.name && one.name->text == "glue"; };
    if (context.world.hooks.empty() || std::ranges::any_of(arguments, is_glue)) return lower();
    const bool is_value = context.world.types.is(speaker.value.type, Named::character);
    const Typed who = is_value
                          ? join_parts(context, {speaker.value}, span)
                          : string_constant(std::string(speaker.character != nullptr ? speaker.character->name : ""));
    run_hook(context, kLineStart, who, span);
    // A load that works the line out again must not run the hook again.
    if (speaker.value.wrong()) context.fingerprints.pass_over_ops();
    lower();
    run_hook(context, kLineEnd, who, span);
}

}  // namespace

std::pair<op::Line, Word> line_parts(Context& context, Speaker speaker, Arguments arguments, Span span, bool* glue) {
    Types& types = context.world.types;
    if (speaker.character == nullptr && speaker.value.wrong() && starts_with_name(arguments)) {
        speaker.value = lower_shown(context, arguments[0].value, ir::Message::Role::name);
        arguments = arguments.subspan(1);
    } else if (!speaker.value.wrong()) {
        const bool is_name = speaker.value.type == kText || speaker.value.type == kString;
        speaker.value = convert(context, speaker.value, is_name ? kText : types.named(Named::character), speaker.span);
    }
    return spoken_parts(context, speaker, arguments, span, glue);
}

void lower_line(Context& context, const Speaker& speaker, Arguments arguments, Span span) {
    between_hooks(context, speaker, arguments, span, [&] { lower_bare_line(context, speaker, arguments, span); });
}

void lower_extend(Context& context, const ast::Builtin& builtin, Span span) {
    between_hooks(context, {}, {}, span, [&] {
        context.out.start_with_op();
        const auto [line, key] = spoken_parts(context, {}, builtin.arguments, span, nullptr);
        context.out.add(op::Say{.line = line, .extends = context.out.use(bool_constant(true))}, key);
    });
}

void lower_pause(Context& context, const ast::Builtin&, Span span) {
    note_pause(context, span, "pauses");
    context.out.add(op::Pause{}, key_of("pause"));
}

}  // namespace ssf::checking
