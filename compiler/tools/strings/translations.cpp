#include "compiler/tools/strings/translations.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <span>

#include "compiler/parse/story_files.h"
#include "compiler/tools/strings/merge.h"
#include "compiler/tools/strings/notation.h"
#include "compiler/tools/strings/sheet.h"
#include "runtime/match/match.h"
#include "runtime/value/markup.h"

namespace ssf::strings {
namespace {

abi::Str add_text(ir::Story& story, std::string_view text) {
    const auto offset = static_cast<abi::Str>(story.text.size());
    story.text.append(text) += '\0';
    return offset;
}

// A message, and what translates it.
struct Pairing {
    const ir::Message* message;
    const po::Brief* entry;  // Null for a copy of the message before.
};

// What a language has for a story. It points at nothing in the story's text, which is about to grow.
struct Matched {
    std::vector<Pairing> pairings;
    std::map<std::string_view, std::string_view> labels;
};

Matched match_language(const std::vector<Passage>& passages, const po::Catalog& words, const Language& language) {
    const auto matches = find_unchanged(joined(keys_of(passages), keys_of(words)), language.digest->entries);
    Matched matched;
    matched.pairings.reserve(passages.size());
    for (std::size_t at = 0; at < matches.size(); ++at) {
        if (matches[at] == nullptr || !matches[at]->in_use) continue;
        if (at >= passages.size()) {
            matched.labels.emplace(words[at - passages.size()].id, matches[at]->translation);
            continue;
        }
        matched.pairings.push_back({&passages[at].message(), matches[at]});
        for (const ir::Message* copy : passages[at].copies()) matched.pairings.push_back({copy, nullptr});
    }
    // Every `ui` entry is taken, wanted or not: the subtitle is in the theme, which can change with no compile.
    for (const po::Brief& entry : language.digest->entries) {
        if (entry.context == kPlayerContext && entry.in_use) matched.labels.emplace(entry.id, entry.translation);
    }
    return matched;
}

void check_pattern(const po::Brief& entry, Span span, Diagnostics& diagnostics) {
    const auto translated = match::Pattern::compile(entry.translation);
    if (const auto* problem = std::get_if<match::PatternError>(&translated)) {
        diagnostics.error(Kind{"bad-pattern"}, span, problem->message, problem->hint);
        return;
    }
    const auto original = match::Pattern::compile(entry.id);
    const auto& groups = std::get<match::Pattern>(translated).group_names();
    for (const std::string& group : std::get<match::Pattern>(original).group_names()) {
        if (std::find(groups.begin(), groups.end(), group) != groups.end()) continue;
        diagnostics.error(Kind{"missing-group"}, span,
                          fmt::format("this pattern has no group named `{}`, as the original has", group),
                          fmt::format("write (?<{}>…) around that part, and do not translate its name", group));
    }
}

std::string template_of(const ir::Message& message, const po::Brief& entry, Span span, const Setting& setting,
                        Diagnostics& diagnostics) {
    const auto form = [&](std::string_view words) {
        return from_notation(words, message, span, diagnostics, &setting);
    };
    if (message.details().plural_forms.empty()) return form(entry.translation);
    std::vector<std::string> forms = {form(entry.translation)};
    for (std::size_t at = 0; entry.plural != nullptr && at < entry.plural->more_forms.size(); ++at)
        forms.push_back(form(entry.plural->more_forms[at]));
    std::string whole;
    if (!setting.plurals) {
        diagnostics.error(Kind{"plural-forms"}, span, "the `Plural-Forms` in this file's header is not well formed",
                          "write it like `nplurals=2; plural=(n != 1);`");
    } else if (forms.size() != setting.plurals->forms) {
        diagnostics.error(
            Kind{"plural-forms"}, span,
            fmt::format("the language has {} plural forms, and this has {}", setting.plurals->forms, forms.size()),
            "run `ssfc strings`, then fill each in");
    } else {
        append_alternatives(whole, "h0 " + setting.plurals->formula, forms);
    }
    return whole;
}

// Checks each translation, and calls `take` with its message and its template, or for a copy with no template.
template <class Take>
void each_template(const ir::Story& story, const Matched& matched, const Language& language, Diagnostics& diagnostics,
                   const Take& take) {
    const std::string_view rule = language.digest->header_field("Plural-Forms");
    const Setting setting{story, parse_plural_forms(rule.empty() ? plural_forms_of(language.code) : rule)};
    for (const auto& [message, entry] : matched.pairings) {
        if (entry == nullptr) {
            take(*message, std::nullopt);
            continue;
        }
        const Span span{language.source.get(), entry->begin, entry->end};
        const bool is_pattern = message->role == ir::Message::Role::pattern;
        if (is_pattern) check_pattern(*entry, span, diagnostics);
        if (is_pattern || is_own_template(entry->translation, *message)) {
            take(*message, entry->translation);
        } else {
            take(*message, template_of(*message, *entry, span, setting, diagnostics));
        }
    }
}

void warn_of_stray_assets(const ast::Story& written, const Language& language, Diagnostics& diagnostics) {
    for (const std::string& file : language.files) {
        const std::string_view inner = std::string_view(file).substr(fmt::format("lang/{}/", language.code).size());
        if (!is_asset(inner) || std::binary_search(written.assets.begin(), written.assets.end(), inner)) continue;
        diagnostics.warning(Kind{"stray-language-asset"}, {language.source.get(), 0, 0},
                            fmt::format("`{}` stands in for nothing, as the story has no `{}`", file, inner),
                            "give it the name and extension of the file that it replaces");
    }
}

void add_language(ir::Story& story, const Matched& matched, const Language& language, Diagnostics& diagnostics) {
    const auto first = static_cast<abi::Word>(story.translations.size());
    abi::Str text = 0;
    each_template(story, matched, language, diagnostics,
                  [&](const ir::Message& message, std::optional<std::string_view> words) {
                      if (words) text = add_text(story, *words);
                      story.translations.push_back({message.text, text});
                  });
    std::ranges::stable_sort(std::span(story.translations).subspan(first), {}, &abi::Translation::source);
    for (const auto& [label, translation] : matched.labels)
        story.translations.push_back({add_text(story, label), add_text(story, translation)});
    story.languages.push_back({.code = add_text(story, language.code),
                               .name = add_text(story, language.digest->header_field("X-Language-Name")),
                               .font = add_text(story, language.digest->header_field("X-Font-Name")),
                               .first_translation = first,
                               .translation_count = static_cast<abi::Word>(matched.pairings.size()),
                               .label_count = static_cast<abi::Word>(matched.labels.size())});
}

// All are matched first, since `take` may add to the text that the passages point into.
template <class Take>
void each_language(const ast::Story& written, const ir::Story& story, const std::vector<Language>& languages,
                   Diagnostics& diagnostics, Take take) {
    const po::Catalog words = player_entries(story);
    std::vector<Matched> matched;
    matched.reserve(languages.size());
    {
        const std::vector<Passage> passages = extract(written, story);
        for (const Language& language : languages) matched.push_back(match_language(passages, words, language));
    }
    for (std::size_t at = 0; at < languages.size(); ++at) {
        take(matched[at], languages[at]);
        warn_of_stray_assets(written, languages[at], diagnostics);
    }
}

}  // namespace

void check_translations(const ast::Story& written, const std::vector<Language>& languages, const ir::Story& story,
                        Diagnostics& diagnostics) {
    each_language(written, story, languages, diagnostics, [&](const Matched& matched, const Language& language) {
        each_template(story, matched, language, diagnostics,
                      [](const ir::Message&, std::optional<std::string_view>) {});
    });
}

void add_translations(const ast::Story& written, const std::vector<Language>& languages, ir::Story& story,
                      Diagnostics& diagnostics) {
    // Room that is not used takes no memory, and growing would copy the text again and again.
    std::size_t room = story.text.size();
    for (const Language& language : languages) room += language.source->text().size();
    story.text.reserve(room);
    each_language(written, story, languages, diagnostics, [&](const Matched& matched, const Language& language) {
        add_language(story, matched, language, diagnostics);
    });
}

}  // namespace ssf::strings
