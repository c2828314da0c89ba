#include "compiler/tools/import/renpy/lines.h"

#include <algorithm>

#include "compiler/tools/import/imported.h"

namespace ssf::import::renpy {
namespace {

constexpr std::size_t kDeepestBlocks = 64;
constexpr std::size_t kTabWidth = 8;

bool is_quote(char byte) { return byte == '"' || byte == '\'' || byte == '`'; }
bool opens(char byte) { return byte == '(' || byte == '[' || byte == '{'; }
bool closes(char byte) { return byte == ')' || byte == ']' || byte == '}'; }

void trim_end(std::string& text) { text.erase(text.find_last_not_of(" \t\n") + 1); }

class Reader {
public:
    Reader(std::string_view file, std::string_view source) : file_(file), source_(source) {}

    Script read() {
        Script script{file_, {}, {}};
        levels_.push_back({0, &script.lines});
        while (at_ < source_.size()) {
            const std::size_t indent = read_indent();
            next_.file = file_;
            next_.number = number_;
            const std::size_t comments = next_.comments.size();
            read_text();
            if (!next_.text.empty()) {
                place(indent);
            } else if (comments == 0 && next_.comments.empty()) {
                next_.blank_before = true;
            }
        }
        script.last_comments = std::move(next_.comments);
        return script;
    }

private:
    struct Level {
        std::size_t indent;
        std::vector<Line>* lines;
    };

    [[noreturn]] void fail(std::uint32_t line, const std::string& cause) const {
        throw BadInput(std::string(file_), line, cause);
    }

    std::size_t read_indent() {
        std::size_t indent = 0;
        for (; at_ < source_.size() && (source_[at_] == ' ' || source_[at_] == '\t'); ++at_) {
            indent += source_[at_] == ' ' ? 1 : kTabWidth - indent % kTabWidth;
        }
        return indent;
    }

    void read_string() {
        const std::size_t end = end_of_string(source_, at_);
        if (end == std::string_view::npos) fail(number_, "this string is never closed");
        const std::string_view string = source_.substr(at_, end - at_);
        number_ += static_cast<std::uint32_t>(std::ranges::count(string, '\n'));
        next_.text += string;
        at_ = end;
    }

    void read_comment() {
        const std::size_t end = std::min(source_.find('\n', at_), source_.size());
        const std::size_t start = std::min(source_.find_first_not_of('#', at_), end);
        trim_end(next_.comments.emplace_back(source_.substr(start, end - start)));
        at_ = end;
    }

    void read_text() {
        std::size_t brackets = 0;
        while (at_ < source_.size()) {
            const char byte = source_[at_];
            if (is_quote(byte)) {
                read_string();
            } else if (byte == '#') {
                read_comment();
            } else if (source_.substr(at_, 2) == "\\\n") {
                at_ += 2;
                ++number_;
                if (!next_.text.empty()) next_.text += ' ';
            } else if (source_.substr(at_, 3) == "\xEF\xBB\xBF") {
                at_ += 3;  // Left where two files were joined.
            } else {
                ++at_;
                if (byte == '\n') ++number_;
                if (byte == '\n' && brackets == 0) break;
                if (opens(byte)) ++brackets;
                if (closes(byte) && brackets > 0) --brackets;
                next_.text += byte;
            }
        }
        if (brackets > 0) fail(next_.number, "a bracket on this line is never closed");
        trim_end(next_.text);
    }

    void place(std::size_t indent) {
        next_.colon = next_.text.ends_with(':');
        if (next_.colon) next_.text.pop_back();
        trim_end(next_.text);
        if (levels_.back().lines->empty()) levels_.back().indent = indent;
        if (indent > levels_.back().indent) {
            Line& above = levels_.back().lines->back();
            if (!above.colon) fail(next_.number, "this line is indented, but the line above does not end with `:`");
            if (levels_.size() == kDeepestBlocks) fail(next_.number, "blocks are nested too deeply");
            levels_.push_back({indent, &above.block});
        }
        while (levels_.size() > 1 && indent < levels_.back().indent) levels_.pop_back();
        if (indent != levels_.back().indent) fail(next_.number, "this line's indentation matches no block above it");
        levels_.back().lines->push_back(std::move(next_));
        next_ = {};
    }

    std::string_view file_, source_;
    std::size_t at_ = 0;
    std::uint32_t number_ = 1;
    Line next_;
    std::vector<Level> levels_;
};

void add_original(const Line& line, const std::string& indent, std::vector<std::string>& lines) {
    lines.push_back(indent);
    for (const char byte : line.text) {
        if (byte == '\n') {
            lines.push_back(indent);
        } else {
            lines.back() += byte;
        }
    }
    if (line.colon) lines.back() += ':';
    const std::string deeper = indent + "    ";
    for (const Line& inner : line.block) {
        for (const std::string& comment : inner.comments) lines.emplace_back(deeper + '#').append(comment);
        add_original(inner, deeper, lines);
    }
}

}  // namespace

bool is_word_byte(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || (byte >= '0' && byte <= '9') ||
           byte == '_' || static_cast<unsigned char>(byte) >= 0x80U;
}

std::size_t end_of_string(std::string_view text, std::size_t at) {
    const std::size_t marks = text.substr(at, 3) == std::string(3, text[at]) ? 3 : 1;
    const std::string_view quote = text.substr(at, marks);
    for (at += marks; at < text.size(); ++at) {
        if (text[at] == '\\') {
            ++at;
        } else if (text[at] == quote[0] && text.substr(at, marks) == quote) {
            return at + marks;
        }
    }
    return std::string_view::npos;
}

std::vector<std::size_t> find_outside(std::string_view text, char wanted) {
    std::vector<std::size_t> places;
    std::size_t brackets = 0;
    for (std::size_t at = 0; at < text.size();) {
        const char byte = text[at];
        if (byte == wanted && brackets == 0) places.push_back(at);
        if (opens(byte)) ++brackets;
        if (closes(byte) && brackets > 0) --brackets;
        at = is_quote(byte) ? end_of_string(text, at) : at + 1;
    }
    return places;
}

Script read_lines(std::string_view file, std::string_view source) { return Reader(file, source).read(); }

std::vector<std::string> original(const Line& line) {
    std::vector<std::string> lines;
    add_original(line, "", lines);
    return lines;
}

}  // namespace ssf::import::renpy
