#include "compiler/check/fingerprints.h"

#include <algorithm>
#include <utility>

#include "runtime/value/hash.h"
#include "runtime/value/unicode.h"

namespace ssf::checking {
namespace {

constexpr Word kClosingBrace = 0x9E3779B9;
constexpr Word kSequelPieces = 4;

Word mixed(Word hash, Word key) {
    return static_cast<Word>((std::uint64_t{hash ^ key} * 0x9E3779B97F4A7C15 + 1) >> 32U);
}

// Three of the bits above the exact ones, so that one set of effects can be seen to hold another.
Word kind_bits(Word rough) {
    constexpr Word kBits = 32 - abi::kExactEffectBits;
    return (1U << rough % kBits | 1U << rough / kBits % kBits | 1U << rough / kBits / kBits % kBits)
           << abi::kExactEffectBits;
}

Word effects_word(Word kinds, Word exact) { return kinds | (exact & ((1U << abi::kExactEffectBits) - 1)); }

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }

// Removes a space or a comment, if the text starts with one.
bool skip_blank(std::string_view& text) {
    std::string_view rest = text;
    if (text.starts_with("//")) {
        rest.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
    } else if (const char32_t first = take_character(rest); first > ' ' && first != ';') {
        if (first < 0x80 || !trim(text.substr(0, text.size() - rest.size())).empty()) return false;
    }
    text = rest;
    return true;
}

// A name, a number, a string with its quotes, or one sign.
std::size_t token_length(std::string_view text) {
    std::size_t length = 1;
    if (text[0] == '"') {
        while (length < text.size() && text[length] != '"') length += text[length] == '\\' ? 2 : 1;
        return std::min(length + 1, text.size());
    }
    const auto in_word = [&](std::size_t at) {
        const auto c = static_cast<unsigned char>(text[at]);
        std::string_view rest = text.substr(at);
        if (c >= 0x80) return c < 0xC0 || !skip_blank(rest);
        return is_letter(text[at]) || is_digit(text[at]) || (c == '.' && is_digit(text[0]));
    };
    while (in_word(0) && length < text.size() && in_word(length)) ++length;
    return length;
}

}  // namespace

Fingerprints::Fingerprints(World& world, Builder& out, Fingerprints* outer)
    : world_(world), out_(out), root_(outer != nullptr ? outer->root_ : *this) {}

Fingerprints::Hashes Fingerprints::hash(std::uint32_t end) const {
    Hashes hashes;
    if (source_ == nullptr || end <= read_to_) return hashes;
    bool assigned = false;
    for (std::string_view text = source_->text().substr(read_to_, end - read_to_); !text.empty();) {
        if (skip_blank(text)) continue;
        const auto offset = static_cast<std::uint32_t>(end - text.size());
        const auto prose = std::ranges::lower_bound(root_.prose_, offset, {}, &Literal::begin);
        const bool is_prose = prose != root_.prose_.end() && prose->begin == offset;
        const char before = offset > 0 ? source_->text()[offset - 1] : ' ';
        std::string_view token = text.substr(0, is_prose ? prose->end - offset : token_length(text));
        text.remove_prefix(token.size());
        // A name is the same in a scene and out of it.
        const bool is_scope = text.starts_with('.') && !text.starts_with("..") &&
                              (world_.scene_names.contains(token) || world_.types.declared.contains(token));
        if (is_prose || token == "." || token == "let" || is_scope) continue;
        const bool is_number = is_digit(token[0]), is_name = !is_number && (token.size() > 1 || is_letter(token[0]));
        if (token.size() > 1 && token[0] == '"') token = token.substr(1, token.size() - 2);
        const auto old = is_name ? world_.oldest_names.find(token) : world_.oldest_names.end();
        const Word key = key_of(old != world_.oldest_names.end() ? old->second : token);
        hashes.exact = mixed(hashes.exact, key);
        if (!is_number || assigned) hashes.rough = mixed(hashes.rough, key);
        if (is_name) hashes.names += key;
        assigned = token == "=" && std::string_view("+-*=!<>").find(before) == std::string_view::npos;
    }
    return hashes;
}

Fingerprints::Piece Fingerprints::classify(Piece otherwise) const {
    for (Word at = first_op_; at < out_.next_op(); ++at) {
        const abi::OpKind kind = out_.kind_at(at);
        if (kind == abi::OpKind::line || kind == abi::OpKind::say || kind == abi::OpKind::pause ||
            kind == abi::OpKind::glue)
            return Piece::prose;
        if (kind == abi::OpKind::call && world_.out.actions[out_.read<op::Call>(at).action.row()].from_library != 0)
            return Piece::staging;
        if (kind == abi::OpKind::command &&
            (world_.out.commands[out_.read<op::Command>(at).command.row()].traits & abi::Command::is_extern) != 0)
            return otherwise;
        const op::Traits& traits = op::traits_of(kind);
        const bool shows = traits.source == op::Source::statement && (traits.writes & (op::kStage | op::kTasks)) != 0;
        if (shows || kind == abi::OpKind::popup) return Piece::staging;
    }
    return otherwise;
}

void Fingerprints::add_hashed_rows(std::uint32_t end, Piece piece) {
    const bool is_logic = piece == Piece::header || piece == Piece::effect;
    const bool has_draws = first_draw_ < world_.out.draws.size();
    const Hashes hashes = is_logic || (piece == Piece::staging && (!arms_.empty() || has_draws)) ? hash(end) : Hashes{};
    bool pauses = false;
    for (Word at = first_op_; has_draws && at < out_.next_op(); ++at)
        pauses = pauses || op::traits_of(out_.kind_at(at)).then == op::Then::pauses;
    for (abi::Draw& draw : std::span(world_.out.draws).subspan(first_draw_)) {
        if (draw.subject != 0) continue;
        draw.at_pause = pauses ? 1 : 0;
        draw.lead = root_.lead_;
        draw.logic = root_.logic_;
        draw.subject = hashes.names | 1U;
    }
    const bool is_effect = piece == Piece::effect && hashes.exact != 0;
    const std::size_t rows = out_.statements.size();
    add_rows(is_effect ? effects_word(kind_bits(hashes.rough), hashes.exact) : 0);
    if (!arms_.empty() && hashes.exact != 0) arms_.back().exact = mixed(arms_.back().exact, hashes.exact);
    if (!arms_.empty() && is_effect) arms_.back().kinds |= kind_bits(hashes.rough);
    if (is_logic && hashes.exact != 0) add_logic(hashes.rough);
    if (is_effect && out_.statements.size() > rows) sequels_.push_back({rows, depth_, kSequelPieces});
}

void Fingerprints::read_piece(std::uint32_t end, Piece otherwise) {
    const Piece piece = classify(otherwise);
    const bool has_draws = first_draw_ < world_.out.draws.size();
    piece == Piece::prose && !has_draws ? add_rows(0) : add_hashed_rows(end, piece);
    read_to_ = std::max(read_to_, end);
    first_op_ = out_.next_op();
    first_draw_ = count_of(world_.out.draws);
    words_ = version = 0;
}

void Fingerprints::add_rows(Word effects) {
    for (Word at = first_op_; at < out_.next_op(); ++at) {
        const Word key = out_.key_at(at);
        if (key == 0) continue;
        const abi::OpKind kind = out_.kind_at(at);
        const bool is_line = kind == abi::OpKind::line || kind == abi::OpKind::say;
        const bool is_constant = kind == abi::OpKind::say && out_.read<op::Say>(at).line.text.constant();
        // Most lines need no row: their op says it all.
        const bool is_plain = at == first_op_ && (kind == abi::OpKind::line || is_constant);
        if (is_constant) words_ = out_.read<op::Say>(at).line.text.low;
        if (!is_plain || logic_ != logic_at_last_row_) {
            const Word before = logic_ - std::exchange(logic_at_last_row_, logic_);
            out_.statements.push_back({at, first_op_, words_, lead_, earlier_, before, effects, 0, version});
        }
        if (is_line && !arms_.empty() && arms_.back().first_line == 0) arms_.back().first_line = key;
        const bool is_call = kind == abi::OpKind::call;
        if (!is_line && !is_call && kind != abi::OpKind::pause && kind != abi::OpKind::popup) sequels_.clear();
        // What a story's own action last said is not known here.
        if (is_call && effects != 0) lead_ = 0;
        if (is_line || (is_call && effects != 0)) follow(words_);
    }
}

void Fingerprints::add_logic(Word rough) {
    logic_ += rough;
    for (Sequel& sequel : sequels_) {
        out_.statements[sequel.row].after += rough;
        --sequel.pieces_left;
    }
    std::erase_if(sequels_, [](const Sequel& one) { return one.pieces_left == 0; });
}

void Fingerprints::follow(abi::Str words) { earlier_ = std::exchange(lead_, words); }

void Fingerprints::begin_statement(Span span) {
    ++statements_open_;
    source_ = span.source;
    read_to_ = span.begin;
    first_op_ = out_.next_op();
    first_draw_ = count_of(world_.out.draws);
    words_ = version = 0;
}

void Fingerprints::end_statement(Span span) {
    read_piece(span.end, Piece::effect);
    if (--statements_open_ == 0) prose_.clear();
}

void Fingerprints::open_block(Span span) {
    if (statements_open_ > 0) read_piece(span.begin, Piece::header);
    ++depth_;
}

void Fingerprints::close_block(Span span) {
    --depth_;
    std::erase_if(sequels_, [&](const Sequel& one) { return one.depth > depth_; });
    logic_ += kClosingBrace;
    read_to_ = std::max(read_to_, span.end);
}

void Fingerprints::note_prose(Span span, abi::Str text) {
    if (text != 0) words_ = text;
    std::vector<Literal>& all = root_.prose_;
    all.insert(std::ranges::upper_bound(all, span.begin, {}, &Literal::begin), {span.begin, span.end});
}

void Fingerprints::begin_choice(abi::Str line) {
    words_ = line;
    read_piece(read_to_, Piece::header);
    choices_.push_back(out_.statements.size() - 1);
    // What a nested choice does is no effect of the option that holds it.
    arms_.emplace_back();
}

void Fingerprints::begin_arm(Span header, abi::Str label) {
    read_to_ = header.begin;
    read_piece(header.end, Piece::header);
    arms_.push_back({0, 0, 0, out_.statements.size()});
    lead_ = 0;
    follow(label);
}

void Fingerprints::end_arm(abi::Option* option) {
    const Arm arm = arms_.back();
    arms_.pop_back();
    // So that equal lines in different options do not look alike.
    (arm.first_row < out_.statements.size() ? out_.statements[arm.first_row].before : logic_) += arm.kinds;
    if (option == nullptr) return;
    option->effects = effects_word(arm.kinds, arm.exact);
    option->body = arm.first_line;
}

void Fingerprints::end_choice(Span span) {
    arms_.pop_back();
    sequels_.push_back({choices_.back(), depth_, kSequelPieces});
    choices_.pop_back();
    lead_ = earlier_ = 0;
    read_to_ = span.end;
}

}  // namespace ssf::checking
