#include "compiler/tools/import/renpy/dialogue.h"

#include <algorithm>

#include "compiler/tools/import/renpy/text.h"
#include "compiler/tools/import/renpy/values.h"

namespace ssf::import::renpy {
namespace {

bool is_statement_word(std::string_view word) {
    for (const std::string_view other :
         {"play", "queue", "stop", "voice", "show", "scene", "hide", "call", "jump", "with", "window", "return",
          "pause", "old", "new", "image", "define", "default"}) {
        if (word == other) return true;
    }
    return false;
}

// A string, or the name of one that is defined.
std::optional<std::string> string_in(const Context& context, const Expr* value) {
    if (value == nullptr) return {};
    const Expr* defined = value->dotted().empty() ? nullptr : context.defined(value->dotted());
    return (defined != nullptr ? defined : value)->string();
}

// The text tag that does what an argument such as `what_italic=True` does.
std::optional<std::string> style_tag(const Context& context, const Expr& argument) {
    const Expr& value = argument.items[0];
    if (argument.text == "what_italic" || argument.text == "what_bold") {
        return value.text != "True" ? "" : argument.text == "what_bold" ? "{b}" : "{i}";
    }
    if (argument.text == "what_size" && value.number()) return "{size=" + value.text + '}';
    const auto text = string_in(context, &value);
    if (!text || (argument.text != "what_color" && argument.text != "what_font")) return {};
    return '{' + argument.text.substr(argument.text.find('_') + 1) + '=' + *text + '}';
}

void set_text_mode(Context& context, bool nvl) {
    if (context.story->nvl != nvl) context.out->line(nvl ? "text_mode \"nvl\"" : "text_mode \"adv\"");
    context.story->nvl = nvl;
}

const Character* character_of(const Context& context, const Speech& speech) {
    return context.character(speech.speaker.empty() ? "narrator" : speech.speaker);
}

// Of a speaker that is no character.
std::string spell_speaker(Context& context, const Speech& speech) {
    const Line& line = *speech.say.line;
    if (speech.speaker.empty() || speech.speaker == "extend") return std::string(speech.speaker);
    const auto expr = parse_python(speech.speaker);
    if (const auto name = expr ? expr->string() : std::nullopt) return name->empty() ? "" : context.text(*name, line);
    if (const auto value = expr && !context.refused(line) ? context.value(*expr) : std::nullopt) {
        if (is(*value, Type::Kind::character)) return value->code;
        if (is(*value, Type::Kind::string)) return "\"${" + value->code + "}\"";
    }
    const Blame& blame = context.story->blame;
    const std::string what = "the speaker `" + std::string(speech.speaker) + '`';
    context.affect(context.lose(blame.line != nullptr ? *blame.line : line, Loss::Weight::looks, what), line);
    return literal(speech.speaker);
}

void add_word(std::string& code, const std::string& word) {
    if (!word.empty()) code.append(code.empty() ? "" : " ").append(word);
}

std::string shown_name(Context& context, const Expr& value, const Line& line) {
    const Expr* name = value.argument(0, "name");

    const auto text = name != nullptr ? name->string() : std::nullopt;
    std::string words = text.value_or(name != nullptr ? '[' + name->dotted() + ']' : "");
    if (text && is_dynamic(value)) words = '[' + words + ']';
    return context.text(string_in(context, value.keyword("who_prefix")).value_or("") + words +
                            string_in(context, value.keyword("who_suffix")).value_or(""),
                        line);
}

}  // namespace

std::optional<Speech> read_speech(const Line& line) {
    Cursor in(line);
    if (line.colon || is_statement_word(in.peek_word())) return {};
    Speech speech;
    speech.say.line = &line;
    speech.paragraphs = in.paragraphs();
    Cursor ahead = in;
    if (speech.paragraphs.empty() || ahead.string()) {
        in.move_to(0);
        if (!in.string() && in.dotted_name().empty()) return {};
        speech.speaker = std::string_view(line.text).substr(0, in.position());
        for (auto* list = &speech.say.attributes; true;) {
            if (in.symbol("@")) list = &speech.say.temporary;
            const std::string_view attribute = in.image_word();
            if (attribute.empty()) break;
            list->emplace_back(attribute);
        }
        speech.paragraphs = in.paragraphs();
    }
    while (!in.at_end()) {
        if (in.keyword("nointeract")) {
            speech.waits = false;
        } else if (in.keyword("with")) {
            speech.say.transition = in.simple_expression();
        } else if (in.keyword("id")) {
            speech.id = in.word();
        } else {
            speech.arguments = in.parenthesised().value_or("");
            if (speech.arguments.empty()) return {};
        }
    }
    if (speech.paragraphs.empty()) return {};
    return speech;
}

std::vector<std::string> speech_parts(Context& context, const Speech& speech, const std::string& paragraph,
                                      bool parted) {
    const Character* who = character_of(context, speech);
    std::string text = who != nullptr ? who->prefix + paragraph + who->suffix : paragraph;
    if (!speech.waits && parted) text += "{nw}";
    return convert_text(context, text, *speech.say.line, parted);
}

std::string write_speech(Context& context, const Speech& speech, bool prompt) {
    const Line& line = *speech.say.line;
    Say say = speech.say;
    const Character* who = character_of(context, speech);
    say.who = speech.speaker.empty() ? nullptr : who;
    const std::string speaker = who != nullptr ? who->name : spell_speaker(context, speech);
    const bool refused = context.refused(line);
    if (refused) context.stub(line, Loss::Weight::looks, "this line, of which SSF takes only the words");
    if (!speech.arguments.empty()) context.lose(line, Loss::Weight::looks, "the arguments of a line of dialogue");
    if (speaker != "extend" && !prompt) set_text_mode(context, who != nullptr && who->nvl);
    const auto ids = context.story->ids.find(&line);
    for (std::size_t at = 0; at < speech.paragraphs.size(); ++at) {
        const bool held = prompt && at + 1 == speech.paragraphs.size() && speaker != "extend";
        if (ids != context.story->ids.end()) say.id = ids->second[at];
        const SayLook look = refused ? SayLook{} : context.look->say(say);
        context.out->source = &line;
        const auto parts = refused ? std::vector{literal(speech.paragraphs[at])}
                                   : speech_parts(context, speech, speech.paragraphs[at], !held);
        if (parts.size() == 1) context.story->wordings.try_emplace(parts[0], speech.paragraphs[at]);
        std::string code = speaker;
        for (const std::string& word : {look.expression, parts[0], look.arguments}) add_word(code, word);
        if (held) return code;
        context.out->line(code);
        for (const std::string& part : std::span(parts).subspan(1)) context.out->line("extend " + part);
        for (const std::string& after : look.after) context.out->line(after);
    }
    return {};
}

void restore_text_mode(Context& context) { set_text_mode(context, context.story->usually_nvl); }

bool is_dynamic(const Expr& character) {
    const Expr* dynamic = character.keyword("dynamic");
    return character.callee() == "DynamicCharacter" || (dynamic != nullptr && dynamic->text == "True");
}

void add_builtin_characters(Story& story) {
    for (const char* name : {"narrator", "adv", "name_only", "nvl", "nvl_narrator", "centered", "vcentered"}) {
        story.characters[name].nvl = std::string_view(name).starts_with("nvl");
    }
}

bool survey_character(Context& context, const std::string& name, const Expr& value, const Line& line) {
    Story& story = *context.story;
    const std::string called = value.callee();
    const Character* alias = context.character(value.dotted());
    if (alias != nullptr && !story.character_lines.contains(value.dotted()) && name != "narrator") return false;
    if (alias == nullptr && !called.ends_with("Character")) return false;
    if (alias == nullptr && called != "Character" && called != "DynamicCharacter" && called != "NVLCharacter" &&
        called != "ADVCharacter")
        return false;
    if (story.character_lines.contains(name)) return false;
    const Expr* kind = value.keyword("kind");
    const Character* base = alias != nullptr ? alias : kind != nullptr ? context.character(kind->dotted()) : nullptr;
    Character who = base != nullptr ? *base : Character{};
    who.nvl = who.nvl || called == "NVLCharacter";
    if (const Expr* shown = value.argument(0, "name"); shown != nullptr) {
        who.name = shown->kind == Expr::Kind::none ? "" : context.fresh_name(name);
    }
    who.image = string_in(context, value.keyword("image")).value_or(who.image);
    who.voice_tag = string_in(context, value.keyword("voice_tag")).value_or(who.voice_tag);
    who.prefix = string_in(context, value.keyword("what_prefix")).value_or(who.prefix);
    who.suffix = string_in(context, value.keyword("what_suffix")).value_or(who.suffix);
    for (const Expr& argument : value.items) {
        if (argument.kind == Expr::Kind::keyword) who.prefix.insert(0, style_tag(context, argument).value_or(""));
    }
    story.characters[name] = who;
    story.character_lines[name] = &line;
    return true;
}

void write_character(Context& context, const std::string& name, const Expr& value, const Line& line) {
    const Character& who = *context.character(name);
    std::string others;
    for (const Expr& argument : value.items) {
        if (argument.kind != Expr::Kind::keyword || style_tag(context, argument)) continue;
        const auto known = {"name",      "kind",        "image",       "voice_tag",  "dynamic",   "color",
                            "who_color", "what_prefix", "what_suffix", "who_prefix", "who_suffix"};
        if (std::ranges::find(known, argument.text) == known.end())
            others += (others.empty() ? "`" : ", `") + argument.text + '`';
    }
    if (!others.empty() || context.refused(line)) {
        context.stub(line, Loss::Weight::looks, others.empty() ? "a character's look" : "a character's " + others);
    }
    const Expr* shown = value.argument(0, "name");
    if (shown == nullptr || who.name.empty()) return;
    if (context.refused(line))
        return context.out->line("character " + who.name + ' ' + literal(shown->string().value_or(name)));
    std::string code = "character " + who.name + ' ' + shown_name(context, value, line);
    const Expr* color = value.keyword("who_color");
    if (const auto text = string_in(context, color != nullptr ? color : value.keyword("color"))) {
        code += " color=" + literal(text->starts_with('#') ? *text : '#' + *text);
    }
    context.out->line(code);
}

}  // namespace ssf::import::renpy
