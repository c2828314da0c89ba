#include "compiler/tools/strings/extract.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "compiler/tools/strings/notation.h"
#include "runtime/value/unicode.h"

namespace ssf::strings {
namespace {

using Role = ir::Message::Role;

// `nodes` stand in source order.
template <class Node>
const Node* node_around(const std::vector<Node>& nodes, std::uint32_t offset) {
    const auto found =
        std::partition_point(nodes.begin(), nodes.end(), [&](const Node& node) { return node.span.end <= offset; });
    return found != nodes.end() && found->span.begin <= offset ? &*found : nullptr;
}

void locate(Passage& passage, const ast::File& file, std::uint32_t offset) {
    const ast::Scene* scene = passage.in_scene = node_around(file.scenes, offset);
    passage.in_routine = node_around((scene != nullptr ? scene->declarations : file.declarations).routines, offset);
}

Passage::Rare& rare_of(Passage& passage) {
    if (!passage.rare) passage.rare = std::make_unique<Passage::Rare>();
    return *passage.rare;
}

void spell_ids(Passage& passage, const ir::Story& story) {
    const ir::Message& message = passage.message();
    const std::vector<std::string>& forms = message.details().plural_forms;
    passage.id = story.str(message.text);
    if (forms.empty() && (message.role == Role::pattern || is_bare(passage.id))) return;
    Passage::Rare& rare = rare_of(passage);
    rare.id = to_notation(forms.empty() ? passage.id : forms[0], message);
    if (!forms.empty()) rare.plural_id = to_notation(forms.back(), message);
    // Neither may be empty in a PO file, as the ending of `plural(n, "", "s")` is.
    for (std::string* id : {&rare.id, &rare.plural_id}) {
        if (id->empty() && !forms.empty()) *id = fmt::format("${{!{}}}", hole_name(message, 0));
    }
    passage.id = rare.id;
}

std::string context_of(const Passage& passage) {
    const Role role = passage.message().role;
    if (!passage.message().details().subject.empty()) return passage.message().details().subject;
    if (role == Role::name && passage.speaker.empty()) return "speaker";
    if (role == Role::name) return fmt::format("name of {}", passage.speaker);
    std::string_view detail = passage.speaker;
    if (role == Role::option) detail = "option";
    if (role == Role::label) detail = "screen";
    if (role == Role::pattern) detail = "pattern";
    if (role == Role::hint) detail = "hint";
    if (!passage.plural_id().empty()) detail = "plural";
    if (role == Role::line && detail.empty()) detail = "narration";
    if (detail.empty()) detail = "text";
    std::string context = passage.place();
    context.append(context.empty() ? "top level: " : ": ").append(detail);
    return context;
}

// Equal lines in one place are told apart by what precedes them, so that adding one does not shift the others.
void separate_twins(std::vector<Passage>& passages) {
    std::vector<std::uint32_t> firsts = first_equals(keys_of(passages));
    std::vector<std::uint32_t> counts(passages.size());
    for (const std::uint32_t first : firsts) ++counts[first];
    if (std::ranges::count(counts, 0U) == 0) return;
    for (std::size_t at = 1; at < passages.size(); ++at) {
        if (counts[firsts[at]] == 1 || !passages[at - 1].shares_place(passages[at])) continue;
        passages[at].context += fmt::format(", after “{}”", clipped(on_one_line(passages[at - 1].id), 24));
    }
    firsts = first_equals(keys_of(passages));
    counts.assign(passages.size(), 0);
    for (std::size_t at = 0; at < passages.size(); ++at) {
        if (++counts[firsts[at]] > 1) passages[at].context += fmt::format(" ({})", counts[firsts[at]]);
    }
}

}  // namespace

std::span<const ir::Message* const> Passage::copies() const {
    return rare ? std::span(rare->copies) : std::span<const ir::Message*>();
}

std::string Passage::place() const {
    std::string words(scene());
    if (in_routine != nullptr) words.append(in_scene != nullptr ? "." : "").append(on_one_line(in_routine->name.text));
    return words;
}

bool Passage::shares_place(const Passage& other) const {
    return (in_scene == other.in_scene && in_routine == other.in_routine) || place() == other.place();
}

std::string clipped(std::string_view text, std::size_t characters) {
    std::string_view rest = text;
    for (; characters > 0 && !rest.empty(); --characters) take_character(rest);
    return fmt::format("{}{}", text.substr(0, text.size() - rest.size()), rest.empty() ? "" : "…");
}

std::vector<Passage> extract(const ast::Story& written, const ir::Story& story) {
    std::unordered_map<const Source*, std::vector<const ir::Message*>> by_file;
    for (const ir::Message& message : story.messages) {
        if (story.text[message.text] != '\0') by_file[message.span.source].push_back(&message);
    }
    std::vector<Passage> passages;
    passages.reserve(story.messages.size());
    std::vector<std::pair<const Source*, const ast::File*>> sources;
    for (const auto& file : written.files) {
        sources.emplace_back(file->source.get(), file.get());
        for (const ast::Record& table : file->declarations.records) {
            if (written.sheets.contains(&table)) sources.emplace_back(written.sheets.at(&table)->source.get(), nullptr);
        }
    }
    // A speaker with no declaration is translated once, however often it speaks.
    std::unordered_map<std::string_view, std::size_t> speakers;
    for (const auto& [source, file] : sources) {
        auto& messages = by_file[source];
        const auto precedes = [&](const ir::Message* left, const ir::Message* right) {
            return left->span.begin != right->span.begin ? left->span.begin < right->span.begin
                                                         : story.str(left->text) < story.str(right->text);
        };
        if (!std::ranges::is_sorted(messages, precedes)) std::ranges::stable_sort(messages, precedes);
        for (std::size_t at = 0; at < messages.size(); ++at) {
            const ir::Message& message = *messages[at];
            if (message.role == Role::name && message.character == abi::kNone && message.details().holes.empty()) {
                const auto [first, added] = speakers.try_emplace(story.str(message.text), passages.size());
                if (!added) rare_of(passages[first->second]).copies.push_back(&message);
                if (!added) continue;
            }
            if (at > 0 && !precedes(messages[at - 1], &message)) {
                rare_of(passages.back()).copies.push_back(&message);
                continue;
            }
            Passage& passage = passages.emplace_back();
            passage.first = &message;
            spell_ids(passage, story);
            if (file != nullptr) locate(passage, *file, message.span.begin);
            if (message.character != abi::kNone) passage.speaker = story.str(story.characters[message.character].name);
            passage.context = context_of(passage);
        }
    }
    separate_twins(passages);
    return passages;
}

}  // namespace ssf::strings
