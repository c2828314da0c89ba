#pragma once

// Lexemes as ANTLR wants them. The parser asks a token only for its type; the rest is there for the interface.

#include "compiler/parse/layout.h"

namespace ssf::parsing {

class StreamToken final : public antlr4::Token {
public:
    explicit StreamToken(const Lexeme& lexeme) : lexeme_(&lexeme) {}

    const Lexeme& lexeme() const { return *lexeme_; }
    std::size_t getType() const override { return lexeme_->type == kEndOfFile ? EOF : lexeme_->type; }
    std::size_t getStartIndex() const override { return lexeme_->begin; }
    std::size_t getStopIndex() const override { return lexeme_->end - 1; }
    std::size_t getChannel() const override { return DEFAULT_CHANNEL; }
    std::size_t getTokenIndex() const override { return INVALID_INDEX; }
    std::size_t getLine() const override { return 0; }
    std::size_t getCharPositionInLine() const override { return 0; }
    std::string getText() const override { return {}; }
    std::string toString() const override { return {}; }
    antlr4::TokenSource* getTokenSource() const override { return nullptr; }
    antlr4::CharStream* getInputStream() const override { return nullptr; }

private:
    const Lexeme* lexeme_;
};

// Its neighbours in the file are its neighbours in memory.
inline const Lexeme& lexeme_of(const antlr4::Token* token) { return static_cast<const StreamToken*>(token)->lexeme(); }

class LexemeStream final : public antlr4::TokenStream {
public:
    // The last lexeme is kEndOfFile.
    explicit LexemeStream(const std::vector<Lexeme>& lexemes) : tokens_(lexemes.begin(), lexemes.end()) {}

    const Lexeme& peek(std::size_t ahead = 0) const { return tokens_[clamped(at_ + ahead)].lexeme(); }

    antlr4::Token* LT(ssize_t k) override {
        if (k > 0) return &tokens_[clamped(at_ + static_cast<std::size_t>(k) - 1)];
        const auto back = static_cast<std::size_t>(-k);
        return k < 0 && back <= at_ ? &tokens_[at_ - back] : nullptr;
    }
    std::size_t LA(ssize_t k) override { return static_cast<StreamToken*>(LT(k))->getType(); }
    void consume() override { at_ = clamped(at_ + 1); }
    std::size_t index() override { return at_; }
    void seek(std::size_t index) override { at_ = index; }
    std::size_t size() override { return tokens_.size(); }
    ssize_t mark() override { return 0; }
    void release(ssize_t) override {}
    antlr4::Token* get(std::size_t) const override { return nullptr; }
    antlr4::TokenSource* getTokenSource() const override { return nullptr; }
    std::string getSourceName() const override { return {}; }
    std::string getText(const antlr4::misc::Interval&) override { return {}; }
    std::string getText() override { return {}; }
    std::string getText(antlr4::RuleContext*) override { return {}; }
    std::string getText(antlr4::Token*, antlr4::Token*) override { return {}; }

private:
    std::size_t clamped(std::size_t at) const { return std::min(at, tokens_.size() - 1); }

    std::vector<StreamToken> tokens_;
    std::size_t at_ = 0;
};

}  // namespace ssf::parsing
