#pragma once

#include <string_view>

#include "compiler/tools/import/ink/story.h"

namespace ssf::import::ink {

// A place in one file, from which the comments have been lifted. Ink has no tokens: what a character means depends
// on what is being read, and some things are known only by trying.
class Cursor {
public:
    Cursor(Story& story, std::uint32_t file, std::string_view script);

    Story& story() const { return story_; }
    Where where() const;
    [[noreturn]] void refuse(const std::string& cause) const { story_.refuse(where(), cause); }

    std::size_t at() const { return at_; }
    // Refuses the file if it has been read over too often, so that trying stays linear.
    void back_to(std::size_t at);
    std::string_view rest() const { return std::string_view(text_).substr(at_); }
    std::string_view since(std::size_t start) const { return std::string_view(text_).substr(start, at_ - start); }
    char peek() const { return text_[at_]; }
    bool sees(std::string_view mark) const { return rest().starts_with(mark); }
    bool at_end() const { return at_ == text_.size(); }

    void skip(std::size_t bytes) { at_ += bytes; }
    void skip_blanks();
    void skip_blank_lines();
    // These skip blanks first, and nothing if they fail.
    bool take(std::string_view mark);
    bool take_word(std::string_view word);
    bool take_dash();  // That starts no arrow.
    std::string take_name();
    std::string take_path();
    std::string_view take_line();

    void expect(std::string_view mark);
    std::string expect_name();
    void expect_line_end();

    // Those not yet taken, up to the end of this line.
    std::vector<std::string> take_comments();

    // Held while something is read inside something else.
    class Deeper {
    public:
        explicit Deeper(Cursor& cursor);
        Deeper(const Deeper&) = delete;
        Deeper& operator=(const Deeper&) = delete;
        ~Deeper() { --cursor_.depth_; }

    private:
        Cursor& cursor_;
    };

private:
    void lift_comments(std::string_view script);
    std::string seen() const;

    Story& story_;
    std::uint32_t file_;
    std::string text_;
    std::vector<std::size_t> line_starts_;
    std::deque<std::pair<std::uint32_t, std::string>> comments_;
    std::size_t at_ = 0, read_again_ = 0, depth_ = 0;
};

inline constexpr unsigned kDeepest = 60;

inline bool is_blank(char byte) { return byte == ' ' || byte == '\t'; }
inline bool is_blank(std::string_view text) { return text.find_first_not_of(" \t") == std::string_view::npos; }

}  // namespace ssf::import::ink
