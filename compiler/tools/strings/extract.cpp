#include "compiler/tools/strings/extract.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "compiler/tools/strings/keys.h"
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
    const ast::Scene* scene = node_around(file.scenes, offset);
    const ast::Routine* routine =
        node_around((scene != nullptr ? scene->declarations : file.declarations).routines, offset);
    if (scene != nullptr) passage.place = passage.scene = scene->name.text;
    if (routine != nullptr) passage.place.append(scene != nullptr ? "." : "").append(on_one_line(routine->name.text));
}

std::string context_of(const Passage& passage) {
    const Role role = passage.message().role;
    if (!passage.message().subject.empty()) return passage.message().subject;
    if (role == Role::name && passage.speaker.empty()) return "speaker";
    if (role == Role::name) return fmt::format("name of {}", passage.speaker);
    std::string_view detail = passage.speaker;
    if (role == Role::option) detail = "option";
    if (role == Role::label) detail = "screen";
    if (role == Role::pattern) detail = "pattern";
    if (role == Role::hint) detail = "hint";
    if (!passage.plural_id.empty()) detail = "plural";
    if (role == Role::line && detail.empty()) detail = "narration";
    if (detail.empty()) detail = "text";
    return fmt::format("{}: {}", passage.place.empty() ? "top level" : passage.place, detail);
}

// Equal lines in one place are told apart by what precedes them, so that adding one does not shift the others.
void separate_twins(std::vector<Passage>& passages) {
    const auto firsts_now = [&] {
        std::vector<Key> keys;
        append_keys(keys, passages);
        return first_equals(keys);
    };
    std::vector<std::uint32_t> firsts = firsts_now();
    std::vector<std::uint32_t> counts(passages.size());
    for (const std::uint32_t first : firsts) ++counts[first];
    for (std::size_t at = 1; at < passages.size(); ++at) {
        if (counts[firsts[at]] == 1 || passages[at - 1].place != passages[at].place) continue;
        passages[at].context += fmt::format(", after “{}”", clipped(on_one_line(passages[at - 1].id), 24));
    }
    firsts = firsts_now();
    counts.assign(passages.size(), 0);
    for (std::size_t at = 0; at < passages.size(); ++at) {
        if (++counts[firsts[at]] > 1) passages[at].context += fmt::format(" ({})", counts[firsts[at]]);
    }
}

}  // namespace

std::string clipped(std::string_view text, std::size_t characters) {
    std::string_view rest = text;
    for (; characters > 0 && !rest.empty(); --characters) take_character(rest);
    return fmt::format("{}{}", text.substr(0, text.size() - rest.size()), rest.empty() ? "" : "…");
}

std::vector<Passage> extract(const ast::Story& written, const ir::Story& story) {
    std::unordered_map<const Source*, std::vector<const ir::Message*>> by_file;
    for (const ir::Message& message : story.messages) {
        if (!story.str(message.text).empty()) by_file[message.span.source].push_back(&message);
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
        const auto order = [&](const ir::Message* one) { return std::pair(one->span.begin, story.str(one->text)); };
        std::stable_sort(messages.begin(), messages.end(),
                         [&](const ir::Message* left, const ir::Message* right) { return order(left) < order(right); });
        for (std::size_t at = 0; at < messages.size(); ++at) {
            const ir::Message& message = *messages[at];
            if (message.role == Role::name && message.character == abi::kNone && message.holes.empty()) {
                const auto [first, added] = speakers.try_emplace(story.str(message.text), passages.size());
                if (!added) passages[first->second].messages.push_back(&message);
                if (!added) continue;
            }
            if (at == 0 || order(messages[at - 1]) != order(&message)) {
                Passage& passage = passages.emplace_back();
                const std::string_view text =
                    message.plural_forms.empty() ? story.str(message.text) : message.plural_forms[0];
                passage.id = message.role == Role::pattern ? std::string(text) : to_notation(text, message);
                if (!message.plural_forms.empty())
                    passage.plural_id = to_notation(message.plural_forms.back(), message);
                // Neither may be empty in a PO file, as the ending of `plural(n, "", "s")` is.
                for (std::string* id : {&passage.id, &passage.plural_id}) {
                    if (id->empty() && !message.plural_forms.empty())
                        *id = fmt::format("${{!{}}}", hole_name(message, 0));
                }
                if (file != nullptr) locate(passage, *file, message.span.begin);
                if (message.character != abi::kNone)
                    passage.speaker = story.str(story.characters[message.character].name);
            }
            passages.back().messages.push_back(&message);
        }
    }
    for (Passage& passage : passages) passage.context = context_of(passage);
    separate_twins(passages);
    return passages;
}

}  // namespace ssf::strings
