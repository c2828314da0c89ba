#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "compiler/parse/characters.h"
#include "compiler/tools/graph/graph.h"
#include "runtime/value/markup.h"
#include "runtime/value/unicode.h"

namespace ssf::graph {
namespace {

// What a player reads, each with its count of words.
template <class Visit>
void each_prose(const ir::Story& story, const Visit& visit) {
    using Role = ir::Message::Role;
    for (const ir::Message& message : story.messages) {
        if (message.role == Role::name || message.role == Role::pattern || message.role == Role::hint) continue;
        visit(message, count_words(story.str(message.text)));
    }
}

bool is_letter_or_digit(char32_t character) {
    const utf8proc_category_t category = utf8proc_category(static_cast<std::int32_t>(character));
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
}

}  // namespace

std::size_t count_words(std::string_view marked) {
    std::size_t words = 0;
    bool in_word = false;
    for (Mark mark; !marked.empty();) {
        for (std::string_view text = take_until_mark(marked, mark); !text.empty();) {
            const std::string_view before = text;
            const char32_t character = take_character(text);
            const bool stands_alone = parsing::is_cjk(character);
            if (is_letter_or_digit(character) && (!std::exchange(in_word, true) || stands_alone)) ++words;
            if (stands_alone || character == U'—' || trim(before.substr(0, before.size() - text.size())).empty())
                in_word = false;
        }
        if (mark.letter == kHoleMark && !std::exchange(in_word, true)) ++words;
    }
    return words;
}

std::vector<std::size_t> words_by_scene(const ir::Story& story) {
    std::vector<std::size_t> words(story.scenes.size() + 1);
    each_prose(story, [&](const ir::Message& message, std::size_t count) {
        const abi::Word scene = message.action == abi::kNone ? abi::kNone : story.actions[message.action].scene;
        words[std::min<std::size_t>(scene, story.scenes.size())] += count;
    });
    return words;
}

std::string word_table(const ir::Story& story, const Played& played) {
    std::string table;
    const auto row = [&](std::size_t words, std::string_view name) {
        table += fmt::format("{:>8}  {}\n", words, name);
    };
    const std::vector<std::size_t> scenes = words_by_scene(story);
    row(std::accumulate(scenes.begin(), scenes.end(), std::size_t{0}), "words in all");
    table += "by scene:\n";
    for (std::size_t at = 0; at < story.scenes.size(); ++at) row(scenes[at], story.str(story.scenes[at].name));
    if (scenes.back() > 0) row(scenes.back(), "(top level)");

    std::vector<std::size_t> characters(story.characters.size() + 1);
    each_prose(story, [&](const ir::Message& message, std::size_t count) {
        characters[std::min<std::size_t>(message.character, story.characters.size())] += count;
    });
    table += "by character:\n";
    for (std::size_t at = 0; at < story.characters.size(); ++at)
        row(characters[at], story.str(story.characters[at].name));
    if (characters.back() > 0) row(characters.back(), "(narration and options)");

    if (!played.route_words.empty()) table += "by the shortest route to each ending:\n";
    for (const auto& [name, words] : played.route_words) row(words, name.empty() ? "(the end)" : name);
    return table;
}

}  // namespace ssf::graph
