#include "compiler/tools/import/renpy/translations.h"

#include <fmt/core.h>
#include <md5.h>

#include <algorithm>
#include <array>

#include "compiler/tools/import/renpy/declarations.h"
#include "compiler/tools/import/renpy/dialogue.h"
#include "compiler/tools/import/renpy/text.h"
#include "compiler/tools/strings/notation.h"
#include "compiler/tools/strings/po.h"
#include "compiler/tools/strings/translations.h"

namespace ssf::import::renpy {
namespace {

// Ren'Py names a language in English, and SSF by its code.
constexpr std::string_view kCodes =
    " arabic=ar brazilian=pt_BR bulgarian=bg catalan=ca chinese=zh croatian=hr czech=cs danish=da dutch=nl english=en"
    " finnish=fi french=fr german=de greek=el hebrew=he hindi=hi hungarian=hu indonesian=id italian=it japanese=ja"
    " korean=ko malay=ms norwegian=no persian=fa polish=pl portuguese=pt romanian=ro russian=ru schinese=zh-Hans"
    " serbian=sr simplified_chinese=zh-Hans slovak=sk spanish=es swedish=sv tchinese=zh-Hant thai=th"
    " traditional_chinese=zh-Hant turkish=tr ukrainian=uk vietnamese=vi ";

std::string code_of(std::string name) {
    for (char& byte : name) byte = byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
    const std::size_t at = kCodes.find(' ' + name + '=');
    if (at == std::string_view::npos) return name;
    const std::string_view rest = kCodes.substr(at + name.size() + 2);
    return std::string(rest.substr(0, rest.find(' ')));
}

// The line as Ren'Py writes it out again.
std::string normalised(const Speech& speech, const std::string& paragraph) {
    std::string code;
    if (!speech.speaker.empty()) code.append(speech.speaker) += ' ';
    for (const std::string& attribute : speech.say.attributes) code += attribute + ' ';
    if (!speech.say.temporary.empty()) code += "@ ";
    for (const std::string& attribute : speech.say.temporary) code += attribute + ' ';
    code += '"';
    char before = 0;
    for (const char byte : paragraph) {
        if (byte == '\\' || byte == '"' || byte == '\n' || (byte == ' ' && before == ' ')) code += '\\';
        code += byte == '\n' ? 'n' : byte;
        before = byte;
    }
    code += '"';
    if (!speech.waits) code += " nointeract";
    if (!speech.arguments.empty()) code.append(" ").append(speech.arguments);
    if (!speech.say.transition.empty()) code += " with " + speech.say.transition;
    return code;
}

class Numberer {
public:
    explicit Numberer(Story& story) : story_(story) {}

    void start_file() { label_.clear(); }

    void number(std::span<const Line> lines, bool in_menu) {
        std::string group;  // `voice` and `nvl clear` are translated with the line after them.
        const std::string outer_scope = scope_;
        for (const Line& line : lines) {
            Cursor in(line);
            const std::string_view word = in.word();
            auto speech = read_speech(line);
            if (word == "voice" || (word == "nvl" && in.keyword("clear"))) {
                group += line.text + "\r\n";
                continue;
            }
            if (word == "label" || word == "menu") enter(in.dotted_name());
            if (speech && in_menu) speech->waits = false;
            if (speech && !(in_menu && speech->speaker.empty())) add(*speech, group);
            group.clear();
            if (!is_declaration(line) && word != "python") number(line.block, word == "menu");
        }
        scope_ = outer_scope;
    }

private:
    void enter(std::string_view name) {
        if (name.empty() || name.starts_with('_')) return;
        if (!name.starts_with('.')) scope_ = name.substr(0, name.find('.'));
        label_ = (name.starts_with('.') ? scope_ : "") + std::string(name) + '_';
        std::ranges::replace(label_, '.', '_');
    }

    void add(const Speech& speech, std::string code) {
        for (const std::string& paragraph : speech.paragraphs) {
            code += normalised(speech, paragraph) + "\r\n";
            MD5_CTX sum;
            std::array<std::uint8_t, MD5_DIGEST_LENGTH> digest{};
            MD5Init(&sum);
            MD5Update(&sum, reinterpret_cast<const std::uint8_t*>(code.data()), code.size());
            MD5Final(digest.data(), &sum);
            std::string id =
                fmt::format("{}{:02x}{:02x}{:02x}{:02x}", label_, digest[0], digest[1], digest[2], digest[3]);
            if (const std::size_t earlier = counts_[id]++; earlier > 0) id += '_' + std::to_string(earlier);
            story_.ids[speech.say.line].push_back(speech.id.empty() ? id : std::string(speech.id));
            code.clear();
        }
    }

    Story& story_;
    std::string label_, scope_;
    std::unordered_map<std::string, std::size_t> counts_;
};

struct Language {
    const Line* first = nullptr;
    std::unordered_map<std::string, const Line*> blocks;   // By id.
    std::unordered_map<std::string, const Line*> strings;  // The `new` line, by the `old` text.
};

void read_strings(const Line& block, Language& language) {
    std::string old;
    for (const Line& line : block.block) {
        Cursor in(line);
        const std::string_view word = in.word();
        const auto expr = parse_python(in.rest());
        if (word == "old") old = expr ? expr->string().value_or("") : "";
        if (word == "new") language.strings[old] = &line;
    }
}

void read_languages(Context& context, const Script& script, bool in_tl, std::map<std::string, Language>& languages) {
    for (const Line& line : script.lines) {
        Cursor in(line);
        if (!in.keyword("translate")) {
            if (in_tl) context.lose(line, Loss::Weight::looks, "a statement under `tl/` that is no translation");
            continue;
        }
        const std::string name(in.word());
        const std::string id(in.word());
        if (name == "None") continue;
        Language& language = languages[code_of(name)];
        if (language.first == nullptr) language.first = &line;
        if (id == "strings") {
            read_strings(line, language);
        } else if (id == "python" || id == "style") {
            context.lose(line, Loss::Weight::looks,
                         "a language's own " + std::string(id == "style" ? "style" : "Python"));
        } else {
            language.blocks[id] = &line;
        }
    }
}

// A literal's inside, as a PO file has it.
std::string in_notation(std::string_view literal, const ir::Message& message) {
    std::string text;
    for (std::size_t at = 1; at + 1 < literal.size(); ++at) {
        if (literal[at] != '\\') {
            text += literal[at];
        } else if (const char next = literal[++at]; next == 'n' || next == '"') {
            text += next == 'n' ? '\n' : next;
        } else {
            text.append("\\") += next;
        }
    }
    for (std::size_t hole = 0; hole < message.details().holes.size(); ++hole) {
        const std::string source = "${" + message.details().holes[hole] + '}';
        const std::string name = strings::hole_name(message, hole);
        const std::size_t at = text.find(source);
        if (at == std::string::npos) text += "${!" + name + '}';
        if (at != std::string::npos) text.replace(at, source.size(), "${" + name + '}');
    }
    return text;
}

class Translator {
public:
    Translator(Context& context, Language& language) : context_(context), language_(language) {}

    po::Catalog translate(const std::string& code, std::span<const Original> originals) {
        catalog_.emplace_back().translation = "Language: " + code + "\nContent-Type: text/plain; charset=UTF-8\n";
        while (!originals.empty()) {
            const Line* line = originals[0].line;
            const auto end = std::ranges::find_if(originals, [&](const Original& other) { return other.line != line; });
            translate_line(line, {originals.begin(), end});
            originals = {end, originals.end()};
        }
        context_.story->label = nullptr;
        for (const auto& [id, block] : std::map(language_.blocks.begin(), language_.blocks.end())) {
            if (used_.contains(block)) continue;
            const std::string what = "translations into `" + code + "` of lines that the story does not have";
            context_.lose(*language_.first, Loss::Weight::looks, what);
        }
        return std::move(catalog_);
    }

private:
    void add(const strings::Passage& passage, std::string_view literal, const Line& line) {
        if (literal == "\"\"") return;
        po::Entry entry;
        entry.context = passage.context;
        entry.id = passage.id;
        entry.translation = in_notation(literal, passage.message());
        Diagnostics diagnostics;
        const Source source("", "", entry.translation);
        strings::from_notation(entry.translation, passage.message(), {&source, 0, 0}, diagnostics);
        if (diagnostics.has_errors()) {
            entry.fuzzy = true;
            context_.lose(line, Loss::Weight::looks,
                          "a translation with values that its original lacks, now marked fuzzy");
        }
        catalog_.push_back(std::move(entry));
    }

    // The literals that a block's lines of dialogue become.
    std::vector<std::string> parts_of(const Line& block, const Speech& original) {
        std::vector<std::string> parts;
        for (const Line& line : block.block) {
            auto speech = read_speech(line);
            const std::string_view word = Cursor(line).word();
            if (!speech && word != "voice" && word != "nvl" && word != "pass") {
                context_.lose(line, Loss::Weight::looks, "a statement inside a translation");
            }
            if (!speech) continue;
            speech->waits = original.waits;
            for (const std::string& paragraph : speech->paragraphs) {
                for (std::string& part : speech_parts(context_, *speech, paragraph, true))
                    parts.push_back(std::move(part));
            }
        }
        return parts;
    }

    // A translation may wait for more clicks than its original, or fewer.
    void add_block(const Line& block, const Speech& speech, std::span<const strings::Passage* const> passages) {
        used_.insert(&block);
        std::vector<std::string> parts = parts_of(block, speech);
        if (parts.empty() || parts[0] == "\"\"" || passages.empty()) return;
        for (; parts.size() > passages.size(); parts.pop_back()) {
            std::string& before = parts[parts.size() - 2];
            before.back() = ' ';
            before += parts.back().substr(1);
        }
        parts.resize(passages.size(), "\" \"");
        for (std::size_t at = 0; at < parts.size(); ++at) add(*passages[at], parts[at], block);
    }

    void add_string(const strings::Passage& passage) {
        const auto wording = context_.story->wordings.find(std::string(passage.message().span.text()));
        const auto found = language_.strings.find(wording != context_.story->wordings.end() ? wording->second
                                                                                            : std::string(passage.id));
        if (found == language_.strings.end()) return;
        Cursor in(*found->second);
        in.word();
        const auto expr = parse_python(in.rest());
        const std::string text = expr ? expr->string().value_or("") : "";
        add(passage, convert_text(context_, text, *found->second, false)[0], *found->second);
    }

    void translate_line(const Line* line, std::span<const Original> originals) {
        Story& story = *context_.story;
        story.label = story.homes.contains(line) ? story.homes.at(line) : nullptr;
        const auto ids = story.ids.find(line);
        const auto speech = ids != story.ids.end() ? read_speech(*line) : std::nullopt;
        std::vector<const strings::Passage*> spoken;
        for (const Original& original : originals) {
            const ir::Message::Role role = original.passage->message().role;
            if (speech && (role == ir::Message::Role::line || role == ir::Message::Role::prompt)) {
                spoken.push_back(original.passage);
            } else {
                add_string(*original.passage);
            }
        }
        std::span<const strings::Passage* const> rest = spoken;
        for (std::size_t at = 0; speech && at < speech->paragraphs.size(); ++at) {
            const bool last = at + 1 == speech->paragraphs.size();
            const std::size_t count =
                last ? rest.size()
                     : std::min(rest.size(), speech_parts(context_, *speech, speech->paragraphs[at], true).size());
            const auto block = language_.blocks.find(ids->second[at]);
            if (block != language_.blocks.end()) add_block(*block->second, *speech, rest.first(count));
            rest = rest.subspan(count);
        }
    }

    Context& context_;
    Language& language_;
    po::Catalog catalog_;
    std::unordered_set<const Line*> used_;
};

}  // namespace

void find_ids(Context& context) {
    Numberer numberer(*context.story);
    for (const Script& script : context.scripts) {
        numberer.start_file();
        numberer.number(script.lines, false);
    }
}

void write_translations(Context& context, const std::vector<Script>& scripts, std::span<const Original> originals) {
    std::map<std::string, Language> languages;
    for (const Script& script : context.scripts) read_languages(context, script, false, languages);
    for (const Script& script : scripts) read_languages(context, script, true, languages);
    for (auto& [code, language] : languages) {
        if (strings::is_language_code(code)) {
            context.imported.texts["lang/" + code + ".po"] =
                po::write(Translator(context, language).translate(code, originals));
        } else {
            context.lose(*language.first, Loss::Weight::looks, "the language `" + code + "`, which has no code");
        }
    }
}

}  // namespace ssf::import::renpy
