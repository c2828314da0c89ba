#include "compiler/tools/strings/translations.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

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

void check_pattern(const po::Entry& entry, Diagnostics& diagnostics) {
    const auto translated = match::Pattern::compile(entry.translation);
    if (const auto* problem = std::get_if<match::PatternError>(&translated)) {
        diagnostics.error(Kind{"bad-pattern"}, entry.span, problem->message, problem->hint);
        return;
    }
    const auto original = match::Pattern::compile(entry.id);
    const auto& groups = std::get<match::Pattern>(translated).group_names();
    for (const std::string& group : std::get<match::Pattern>(original).group_names()) {
        if (std::find(groups.begin(), groups.end(), group) != groups.end()) continue;
        diagnostics.error(Kind{"missing-group"}, entry.span,
                          fmt::format("this pattern has no group named `{}`, as the original has", group),
                          fmt::format("write (?<{}>…) around that part, and do not translate its name", group));
    }
}

std::string template_of(const Passage& passage, const po::Entry& entry, const Setting& setting,
                        Diagnostics& diagnostics) {
    const auto form = [&](const std::string& words) {
        return from_notation(words, passage.message(), entry.span, diagnostics, &setting);
    };
    if (passage.plural_id.empty()) return form(entry.translation);
    std::vector<std::string> forms = {form(entry.translation)};
    for (const std::string& one : entry.more_forms) forms.push_back(form(one));
    std::string whole;
    if (!setting.plurals) {
        diagnostics.error(Kind{"plural-forms"}, entry.span,
                          "the `Plural-Forms` in this file's header is not well formed",
                          "write it like `nplurals=2; plural=(n != 1);`");
    } else if (forms.size() != setting.plurals->forms) {
        diagnostics.error(
            Kind{"plural-forms"}, entry.span,
            fmt::format("the language has {} plural forms, and this has {}", setting.plurals->forms, forms.size()),
            "run `ssfc strings`, then fill each in");
    } else {
        append_alternatives(whole, "h0 " + setting.plurals->formula, forms);
    }
    return whole;
}

void add_passage(ir::Story& story, const Passage& passage, const po::Entry& entry, const Setting& setting,
                 Diagnostics& diagnostics) {
    const bool is_pattern = passage.message().role == ir::Message::Role::pattern;
    if (is_pattern) check_pattern(entry, diagnostics);
    const abi::Str text =
        add_text(story, is_pattern ? entry.translation : template_of(passage, entry, setting, diagnostics));
    for (const ir::Message* message : passage.messages) story.translations.push_back({message->text, text});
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

// Every `ui` entry is taken, wanted or not: the subtitle is in the theme, which can change with no compile.
void add_labels(ir::Story& story, const po::Catalog& catalog, std::map<std::string_view, std::string_view> labels) {
    for (const po::Entry& entry : catalog) {
        if (entry.context == kPlayerContext && entry.in_use()) labels.emplace(entry.id, entry.translation);
    }
    for (const auto& [label, translation] : labels)
        story.translations.push_back({add_text(story, label), add_text(story, translation)});
}

void add_language(ir::Story& story, const std::vector<Passage>& passages, const po::Catalog& wanted,
                  const Language& language, Diagnostics& diagnostics) {
    const auto first = static_cast<abi::Word>(story.translations.size());
    const auto matches = find_unchanged(wanted, language.catalog);
    const std::string_view rule = po::header_field(language.catalog, "Plural-Forms");
    const Setting setting{story, parse_plural_forms(rule.empty() ? plural_forms_of(language.code) : rule)};
    std::map<std::string_view, std::string_view> labels;
    for (std::size_t at = 0; at < wanted.size(); ++at) {
        if (matches[at] == nullptr || !matches[at]->in_use()) continue;
        if (at < passages.size()) {
            add_passage(story, passages[at], *matches[at], setting, diagnostics);
        } else {
            labels.emplace(wanted[at].id, matches[at]->translation);
        }
    }
    std::sort(story.translations.begin() + first, story.translations.end(),
              [](const abi::Translation& left, const abi::Translation& right) { return left.source < right.source; });
    const auto count = static_cast<abi::Word>(story.translations.size() - first);
    add_labels(story, language.catalog, std::move(labels));
    story.languages.push_back({.code = add_text(story, language.code),
                               .name = add_text(story, po::header_field(language.catalog, "X-Language-Name")),
                               .font = add_text(story, po::header_field(language.catalog, "X-Font-Name")),
                               .first_translation = first,
                               .translation_count = count,
                               .label_count = static_cast<abi::Word>(story.translations.size() - first - count)});
}

}  // namespace

void add_translations(const ast::Story& written, const std::vector<Language>& languages, ir::Story& story,
                      Diagnostics& diagnostics) {
    const std::vector<Passage> passages = extract(written, story);
    const po::Catalog wanted = entries_for(story, passages);
    for (const Language& language : languages) {
        add_language(story, passages, wanted, language, diagnostics);
        warn_of_stray_assets(written, language, diagnostics);
    }
}

std::optional<ir::Story> check_translated(const ast::Story& written, const std::vector<Language>& languages,
                                          CheckOptions options, Diagnostics& diagnostics) {
    options.list_messages = options.list_messages || !languages.empty();
    std::optional<ir::Story> story = check(written, options, diagnostics);
    if (!story || languages.empty()) return story;
    add_translations(written, languages, *story, diagnostics);
    diagnostics.sort();
    if (diagnostics.has_errors()) return {};
    return story;
}

}  // namespace ssf::strings
