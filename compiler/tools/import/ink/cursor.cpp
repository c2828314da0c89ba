#include "compiler/tools/import/ink/cursor.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/parse/characters.h"
#include "runtime/value/unicode.h"

namespace ssf::import::ink {

Cursor::Cursor(Story& story, std::uint32_t file, std::string_view script) : story_(story), file_(file) {
    line_starts_.push_back(0);
    lift_comments(script);
}

// As in ink, neither quotes nor a backslash hide a comment.
void Cursor::lift_comments(std::string_view script) {
    const auto line = [&] { return static_cast<std::uint32_t>(line_starts_.size()); };
    const auto keep = [&](char byte) {
        text_ += byte;
        if (byte == '\n') line_starts_.push_back(text_.size());
    };
    while (!script.empty()) {
        const bool is_block = script.starts_with("/*");
        if (!is_block && !script.starts_with("//")) {
            keep(script.front());
            script.remove_prefix(1);
            continue;
        }
        script.remove_prefix(2);
        std::string_view comment = script.substr(0, script.find(is_block ? "*/" : "\n"));
        script.remove_prefix(std::min(script.size(), comment.size() + (is_block ? 2 : 0)));
        while (true) {
            const std::size_t end = comment.find('\n');
            const std::string_view words = trim(comment.substr(0, end));
            if (!words.empty()) comments_.emplace_back(line(), words);
            if (end == std::string_view::npos) break;
            keep('\n');
            comment.remove_prefix(end + 1);
        }
    }
}

Where Cursor::where() const {
    const auto next = std::upper_bound(line_starts_.begin(), line_starts_.end(), at_);
    return {file_, static_cast<std::uint32_t>(next - line_starts_.begin())};
}

void Cursor::back_to(std::size_t at) {
    read_again_ += at_ - at;
    if (read_again_ > 100 * text_.size()) refuse("this is nested too deeply");
    at_ = at;
}

void Cursor::skip_blanks() {
    while (is_blank(peek())) ++at_;
}

void Cursor::skip_blank_lines() {
    while (is_blank(peek()) || peek() == '\n') ++at_;
}

bool Cursor::take(std::string_view mark) {
    const std::size_t start = at_;
    skip_blanks();
    const bool found = sees(mark);
    at_ = found ? at_ + mark.size() : start;
    return found;
}

bool Cursor::take_word(std::string_view word) {
    const std::size_t start = at_;
    if (take(word) && !parsing::continues_name(parsing::first_character(rest()).code)) return true;
    at_ = start;
    return false;
}

bool Cursor::take_dash() {
    const std::size_t start = at_;
    if (take("-") && peek() != '>') return true;
    at_ = start;
    return false;
}

std::string Cursor::take_name() {
    const std::size_t before = at_;
    skip_blanks();
    const std::size_t start = at_;
    for (parsing::Character next; next = parsing::first_character(rest()), parsing::continues_name(next.code);) {
        at_ += next.size;
    }
    if (!std::ranges::all_of(since(start), parsing::is_digit)) return std::string(since(start));
    at_ = before;
    return "";
}

std::string Cursor::take_path() {
    std::string path = take_name();
    while (!path.empty()) {
        const std::size_t start = at_;
        const std::string part = take(".") ? take_name() : "";
        if (part.empty()) {
            at_ = start;
            break;
        }
        path += '.' + part;
    }
    return path;
}

std::string_view Cursor::take_line() {
    const std::string_view line = rest().substr(0, rest().find('\n'));
    at_ += line.size();
    return trim(line);
}

std::string Cursor::seen() const {
    std::string_view line = trim(rest().substr(0, rest().find('\n')));
    if (line.empty()) return at_end() ? "the file ends" : "the line ends";
    const std::string_view whole = line;
    for (int count = 0; count < 20 && !line.empty(); ++count) take_character(line);
    return fmt::format("there is `{}`", whole.substr(0, whole.size() - line.size()));
}

void Cursor::expect(std::string_view mark) {
    if (!take(mark)) refuse(fmt::format("a `{}` is needed here, but {}", mark, seen()));
}

std::string Cursor::expect_name() {
    std::string name = take_name();
    if (name.empty()) refuse("a name is needed here, but " + seen());
    return name;
}

void Cursor::expect_line_end() {
    skip_blanks();
    if (!at_end() && peek() != '\n') refuse("the line should end here, but " + seen());
}

std::vector<std::string> Cursor::take_comments() {
    std::vector<std::string> taken;
    for (const std::uint32_t line = where().line; !comments_.empty() && comments_.front().first <= line;) {
        taken.push_back(std::move(comments_.front().second));
        comments_.pop_front();
    }
    return taken;
}

Cursor::Deeper::Deeper(Cursor& cursor) : cursor_(cursor) {
    if (cursor.depth_ == kDeepest) cursor.refuse("this is nested too deeply");
    ++cursor.depth_;
}

}  // namespace ssf::import::ink
