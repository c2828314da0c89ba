#include "compiler/tools/lsp/typing.h"

#include <algorithm>
#include <span>
#include <utility>

#include "compiler/parse/lexer.h"
#include "compiler/tools/lsp/signatures.h"
#include "runtime/value/unicode.h"

namespace ssf::lsp {
namespace {

struct LineToken {
    TokenKind kind;
    std::string text;
    std::uint32_t begin, end;  // In the file.
};

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

// A line goes on through its strings, and after a `(` or `,` at its end.
std::uint32_t line_start_before(Span cursor) {
    Diagnostics ignored;
    std::uint32_t start = 0;
    std::string_view last;
    for (const Token& token : lex(*cursor.source, ignored)) {
        if (token.end > cursor.begin) break;
        if (token.kind == TokenKind::line_break && last != "(" && last != "[" && last != ",") start = token.end;
        if (token.kind != TokenKind::comment) last = token.text(*cursor.source);
    }
    return start;
}

// The line up to the cursor, with whatever strings are open there closed.
std::optional<std::vector<LineToken>> words_before(Span cursor) {
    const std::uint32_t start = line_start_before(cursor);
    for (const char* closer : {"", "\"", "}\"", "\"}\""}) {
        const Source line("", "",
                          " " + std::string(cursor.source->text().substr(start, cursor.begin - start)) + closer);
        Diagnostics problems;
        const std::vector<Token> tokens = lex(line, problems);
        if (std::ranges::count(tokens, TokenKind::damaged, &Token::kind) > 0) continue;
        std::vector<LineToken> words;
        for (const Token& token : tokens) {
            const LineToken word{token.kind, to_nfc(token.text(line)), start + token.begin - 1, start + token.end - 1};
            if (token.kind == TokenKind::comment && word.end >= cursor.begin) return {};
            if (word.begin < cursor.begin && token.kind != TokenKind::comment && token.kind != TokenKind::line_break) {
                words.push_back(word);
            }
        }
        return words;
    }
    return {};
}

// Removes `a.b[…].` from the end, and returns its parts.
std::vector<std::string> take_chain(std::vector<LineToken>& words) {
    std::vector<std::string> chain;
    for (bool more = true; more && words.size() > 1;) {
        if (words.back().text == ".") words.pop_back();
        const bool indexed = words.back().text == "]";
        chain.insert(chain.begin(), indexed ? "[" : words.back().text);
        int depth = 0;
        do {
            depth += words.back().text == "]" ? 1 : words.back().text == "[" ? -1 : 0;
            words.pop_back();
        } while (depth > 0 && !words.empty());
        if (indexed && words.size() == 1) chain.insert(chain.begin(), std::exchange(words, {})[0].text);
        more = !words.empty() && (indexed || words.back().text == ".");
    }
    return chain;
}

// Follows the finished words of a line, to tell what may come next.
class LineReader {
public:
    explicit LineReader(std::span<const LineToken> words) : rest_(words) {
        while (!rest_.empty()) read(take());
    }

    void describe(Typing& typing) const {
        const auto call = std::find_if(open_.rbegin(), open_.rend(), [](const Level& one) { return !one.is_group; });
        typing.call = call->call;
        typing.expected = open_.back().is_group ? Typing::Expected::expression : call->expected;
        if (typing.expected == Typing::Expected::argument && is_finished(*call) && !takes_names(call->call)) {
            typing.call = {};
        }
    }

private:
    using Expected = Typing::Expected;
    struct Level {
        OpenCall call;
        Expected expected = Expected::argument;
        bool is_group = false;  // Plain parentheses, a `[` or a `${`.
        bool after_type = false;
        int open_types = 0;
    };

    const LineToken& take() {
        const LineToken& word = rest_.front();
        rest_ = rest_.subspan(1);
        return word;
    }
    bool next_is(std::string_view text) const { return !rest_.empty() && rest_.front().text == text; }

    static bool is_finished(const Level& level) {
        const ast::BuiltinInfo* builtin = level.call.is_func ? nullptr : find_builtin(level.call.name, false);
        return builtin != nullptr && builtin->is_sl() && !level.call.in_named &&
               level.call.positional.size() >= builtin->parameters.positional();
    }

    // Of an SL operator.
    static bool takes_names(const OpenCall& call) {
        const ast::BuiltinParameters& parameters = find_builtin(call.name, false)->parameters;
        return parameters.begin() + parameters.positional() != parameters.end();
    }

    void finish_argument(std::string text) {
        OpenCall& call = open_.back().call;
        if (!std::exchange(call.in_named, false)) call.positional.push_back(std::move(text));
    }

    // An argument of a func ends at its comma instead.
    void value(std::string text) {
        OpenCall& call = open_.back().call;
        if (call.is_func) return;
        if (call.name.empty()) call.name = "\"";
        finish_argument(std::move(text));
    }

    void read(const LineToken& word) {
        if (word.kind == TokenKind::word) return name(word);
        if (word.kind == TokenKind::symbol) return symbol(word.text);
        if (word.kind == TokenKind::string_middle) return;
        if (open_.size() == 1 && is_finished(open_.back())) open_ = {{}};
        if (word.kind == TokenKind::string_head) return open_.push_back({{}, Expected::expression, true});
        if (word.kind == TokenKind::string_tail && open_.size() > 1) open_.pop_back();
        value(word.text);
    }

    void symbol(const std::string& text) {
        Level& level = open_.back();
        const bool declares =
            is_one_of(open_[0].call.name, {"action", "screen", "func", "on", "extern", "record", "table"});
        if (is_one_of(text, {"{", "}", ";"})) {
            open_ = {{}};
        } else if (text == "[" || (text == "(" && !(declares && open_[0].expected != Expected::expression))) {
            open_.push_back({{}, Expected::expression, true});
        } else if (text == "<" && level.after_type) {
            level.expected = Expected::type;
            ++level.open_types;
        } else if (level.open_types > 0 && (text == "," || text == ">")) {
            level.expected = text == "," ? Expected::type : Expected::new_name;
            level.open_types -= text == ">" ? 1 : 0;
        } else if ((text == ")" || text == "]") && open_.size() > 1) {
            open_.pop_back();
            value("(");
        } else if (text == "," && level.call.is_func) {
            finish_argument("");
            level.expected = Expected::argument;
        } else if (text == ":" || text == "->") {
            level.expected = Expected::type;
        } else if (is_one_of(text, {"(", ")", ","})) {
            level.expected = Expected::new_name;
        } else if (text != "-" || level.call.is_func) {
            level.expected = Expected::expression;
        }
    }

    void name(const LineToken& first) {
        const LineToken* last = &first;
        if (next_is(".") && rest_.size() > 1) last = &(take(), take());
        const std::string scope = last != &first ? first.text : "";
        if (open_.size() == 1 && !next_is("=") && is_finished(open_.back())) open_ = {{}};
        Level& level = open_.back();
        if (open_.size() == 1 && level.call.name.empty()) return begin_statement(scope, last->text);
        if (level.call.name == "for" && last->text == "in") {
            level.expected = Expected::expression;
            return;
        }
        if (level.expected == Expected::new_name || level.expected == Expected::type) {
            level.after_type = level.expected == Expected::type && next_is("<");
            level.expected = level.call.name == "character" ? Expected::argument : Expected::new_name;
            value(last->text);
        } else if (next_is("=") && level.expected == Expected::argument) {
            take();
            level.call.labels.push_back(last->text);
            level.call.in_named = true;
        } else if (is_one_of(last->text, {"if", "then", "and", "or", "not", "needs"})) {
            level.expected = Expected::expression;
        } else if (last->text == "else" && level.expected == Expected::argument) {
            open_ = {{}};
        } else if (next_is("(") && rest_.front().begin == last->end) {
            take();
            open_.push_back({{scope, last->text, true, {}, {}}});
        } else {
            value(last->text);
        }
    }

    void begin_statement(const std::string& scope, const std::string& word) {
        Level& level = open_.back();
        level.expected = word == "choice" ? Expected::speaker : Expected::argument;
        if (is_one_of(word, {"fork", "else", "choice", "persistent", "kept"})) return;
        level.call.scope = scope;
        level.call.name = word;
        const ast::BuiltinInfo* builtin = scope.empty() ? find_builtin(word, false) : nullptr;
        if (word == "let" || word == "for" || (builtin != nullptr && builtin->form == ast::Form::declaration))
            level.expected = Expected::new_name;
        if (word == "if" || word == "while" || word == "match" || word == "return")
            level.expected = Expected::expression;
    }

    std::span<const LineToken> rest_;
    std::vector<Level> open_{{}};
};

}  // namespace

std::optional<Typing> typing_at(Span cursor) {
    auto words = cursor.source != nullptr ? words_before(cursor) : std::nullopt;
    if (!words) return {};
    Typing typing;
    typing.typed = cursor;
    if (!words->empty() && words->back().end > cursor.begin) {
        if (words->back().kind != TokenKind::string) return {};
        typing.in_string = true;
        typing.typed.begin = words->back().begin + 1;
        words->pop_back();
    } else if (!words->empty() && words->back().end == cursor.begin && words->back().kind == TokenKind::word) {
        typing.typed.begin = words->back().begin;
        words->pop_back();
    }
    if (!typing.in_string && words->size() > 1 && words->back().text == ".") {
        typing.scope = (*words)[words->size() - 2].text;
        typing.chain = take_chain(*words);
    }
    LineReader(*words).describe(typing);
    return typing;
}

bool is_name(std::string_view text) {
    Diagnostics ignored;
    const std::vector<Token> tokens = lex(Source("", "", std::string(text)), ignored);
    return tokens.size() == 1 && tokens[0].kind == TokenKind::word && tokens[0].end - tokens[0].begin == text.size();
}

}  // namespace ssf::lsp
