#include "compiler/tools/strings/sheet.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "compiler/base/plurals.h"
#include "compiler/tools/strings/merge.h"
#include "compiler/tools/strings/notation.h"
#include "runtime/languages/menu_words.h"
#include "runtime/value/unicode.h"

namespace ssf::strings {
namespace {

std::string_view title_of(const ir::Story& story) { return story.setting("quest_name"); }

std::string description_of(const Passage& passage) {
    if (!passage.message().details().subject.empty()) return "Text in a table";
    if (!passage.plural_id().empty())
        return fmt::format("Words that go with the number ${{{}}}", hole_name(passage.message(), 0));
    switch (passage.message().role) {
        case ir::Message::Role::line:
            return passage.speaker.empty() ? "Narration" : fmt::format("Speaker: {}", passage.speaker);
        case ir::Message::Role::popup:
            return "A pop-up";
        case ir::Message::Role::prompt:
            return "A question that the player answers by typing";
        case ir::Message::Role::option:
            return "An option of a choice";
        case ir::Message::Role::name:
            return passage.speaker.empty() ? "A speaker's name"
                                           : fmt::format("The name of the character {}", passage.speaker);
        case ir::Message::Role::pattern:
            return "A regular expression for what the player types. Keep the name of each (?<name>…) group.";
        case ir::Message::Role::hint:
            return "A hint at what to type. The translated pattern before it should match it.";
        case ir::Message::Role::label:
            return "Words on a screen, such as a button's";
        case ir::Message::Role::other:
            break;
    }
    return "Text, which may be a piece of a line";
}

void add_notes(po::Entry& entry, const Passage& passage, const Passage* before) {
    const ir::Message& message = passage.message();
    entry.places.push_back(fmt::format("{}:{}", message.span.source->name(), message.span.line()));
    entry.notes.push_back(description_of(passage));
    if (!passage.scene().empty()) entry.notes.push_back(fmt::format("Scene: {}", passage.scene()));
    const bool in_dialogue = message.role == ir::Message::Role::line || message.role == ir::Message::Role::option;
    if (before != nullptr && in_dialogue) {
        entry.notes.push_back(fmt::format("After: {}{}{}", before->speaker, before->speaker.empty() ? "" : ": ",
                                          clipped(on_one_line(before->id), 80)));
    }
    for (std::size_t at = 0; at < message.details().holes.size(); ++at) {
        const std::string name = hole_name(message, at);
        if (name.starts_with('#'))
            entry.notes.push_back(fmt::format("${{{}}} is: {}", name, on_one_line(message.details().holes[at])));
    }
    if (!message.details().voice.empty()) entry.notes.push_back(fmt::format("Voice: {}", message.details().voice));
}

// No date is filled in, so that the same story gives the same bytes.
po::Entry new_header(const ir::Story& story, std::string_view language) {
    po::Entry header;
    header.translation = fmt::format(
        "Project-Id-Version: {}\nPO-Revision-Date: \nLast-Translator: \nLanguage-Team: \nLanguage: {}\n"
        "MIME-Version: 1.0\nContent-Type: text/plain; charset=UTF-8\nContent-Transfer-Encoding: 8bit\n"
        "X-Language-Name: \nX-Font-Name: \n",
        title_of(story).empty() ? "story" : title_of(story), language);
    return header;
}

// We write UTF-8, whatever an all-ASCII file said of itself.
po::Entry as_utf8(po::Entry header) {
    static constexpr std::string_view kKey = "charset=";
    std::string& fields = header.translation;
    if (const std::size_t at = fields.find(kKey); at != std::string::npos) {
        const std::size_t begin = at + kKey.size();
        fields.replace(begin, fields.find('\n', begin) - begin, "UTF-8");
    } else {
        fields.insert(0, "Content-Type: text/plain; charset=UTF-8\n");
    }
    return header;
}

// Gives the header a rule if it has none, and each plural entry as many forms as that has.
void fit_plurals(po::Catalog& catalog, std::string_view language) {
    if (po::header_field(catalog, "Plural-Forms").empty()) {
        std::string& fields = catalog[0].translation;
        fields += fmt::format("{}Plural-Forms: {}\n", fields.ends_with('\n') ? "" : "\n", plural_forms_of(language));
    }
    const std::optional<PluralRule> rule = parse_plural_forms(po::header_field(catalog, "Plural-Forms"));
    for (po::Entry& entry : catalog) {
        if (entry.plural_id.empty()) continue;
        std::vector<std::string>& forms = entry.more_forms;
        const std::size_t wanted = rule ? rule->forms - 1 : 1;
        // A translator's words are never cut.
        while (forms.size() > wanted && forms.back().empty()) forms.pop_back();
        forms.resize(std::max(forms.size(), wanted));
    }
}

}  // namespace

std::string_view built_in_word(std::string_view english, std::string_view language) {
    const MenuTranslation* menus = built_in_menus(language);
    const auto index = static_cast<std::size_t>(std::ranges::find(kMenuWords, english) - kMenuWords.begin());
    return menus != nullptr && index < menus->size() ? (*menus)[index] : "";
}

po::Catalog player_entries(const ir::Story& story, std::string_view subtitle) {
    po::Catalog entries;
    std::unordered_set<std::string_view> seen{""};
    const auto add_word = [&](std::string_view word, const char* note) {
        if (!seen.insert(word).second) return;
        po::Entry& entry = entries.emplace_back();
        entry.context = kPlayerContext;
        entry.id = word;
        entry.notes.emplace_back(note);
    };
    add_word(title_of(story), "The story's title");
    add_word(subtitle, "The line under the title");
    for (const abi::Str ending : story.endings) add_word(story.str(ending), "The name of an ending");
    for (const std::string_view word : kMenuWords) add_word(word, "The player's menus");
    return entries;
}

po::Catalog updated_catalog(const ir::Story& story, const std::vector<Passage>& passages, std::string_view subtitle,
                            std::string_view language, const po::Catalog& old) {
    po::Catalog words = player_entries(story, subtitle), entries;
    entries.reserve(passages.size() + words.size() + 1);
    const Passage* last_line = nullptr;
    for (const Passage& passage : passages) {
        if (last_line != nullptr && !last_line->shares_place(passage)) last_line = nullptr;
        po::Entry& entry = entries.emplace_back();
        entry.context = passage.context;
        entry.id = passage.id;
        entry.plural_id = passage.plural_id();
        add_notes(entry, passage, last_line);
        if (passage.message().role == ir::Message::Role::line) last_line = &passage;
    }
    for (po::Entry& entry : words) {
        const std::string_view word = built_in_word(entry.id, language);
        if (!word.empty()) entry.notes.push_back(fmt::format("If left empty: {}", word));
        entries.push_back(std::move(entry));
    }
    entries = merge(std::move(entries), old);
    const auto header = std::find_if(old.begin(), old.end(), [](const po::Entry& one) { return one.is_header(); });
    entries.insert(entries.begin(), header != old.end() ? as_utf8(*header) : new_header(story, language));
    if (const std::string_view offered = trim(story.setting("for_translators")); !offered.empty())
        entries[0].notes.push_back(fmt::format("A translation may test these variables with ${{if …}}: {}", offered));
    fit_plurals(entries, language);
    return entries;
}

}  // namespace ssf::strings
