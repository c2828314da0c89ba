#pragma once

// Hashes an action's logic with its prose left out, so that a save can tell a reworded statement from a new one.
// The hashes are part of the save format. A renamed thing counts under its oldest name.

#include <utility>
#include <vector>

#include "compiler/check/builder.h"

namespace ssf::checking {

// The source is read in pieces: a whole statement, or what stands before a brace. It adds the rows of `statements`.
class Fingerprints {
public:
    // With `outer`, it is for a task or a constant inside that action.
    Fingerprints(World& world, Builder& out, Fingerprints* outer);

    void begin_statement(Span span);
    void end_statement(Span span);
    void open_block(Span span);
    void close_block(Span span);

    // A literal that is words. The last of a statement is what it says, unless `text` is 0.
    void note_prose(Span span, abi::Str text);
    // The ops so far are no part of the statement.
    void pass_over_ops() { first_op_ = out_.next_op(); }
    abi::Str take_words() { return std::exchange(words_, 0); }
    // For the question that is being lowered.
    Word version = 0;

    // After the choice's op is added. Each of its blocks then comes between a begin and an end.
    void begin_choice(abi::Str line);
    void begin_arm(Span header, abi::Str label);
    void end_arm(abi::Option* option);
    void end_choice(Span span);

private:
    struct Hashes {
        Word exact = 0;
        Word rough = 0;  // Without the numbers that are amounts.
        Word names = 0;
    };
    struct Literal {
        std::uint32_t begin, end;
    };
    enum class Piece : std::uint8_t { prose, staging, header, effect };
    struct Arm {
        Word exact = 0, kinds = 0;
        Word first_line = 0;
        std::size_t first_row = 0;
    };
    // A question or a call, whose `after` is still growing.
    struct Sequel {
        std::size_t row;
        Word depth, pieces_left;
    };

    Hashes hash(std::uint32_t end) const;
    Piece classify(Piece otherwise) const;
    void read_piece(std::uint32_t end, Piece otherwise);
    void add_hashed_rows(std::uint32_t end, Piece piece);
    void add_rows(Word effects);
    void add_logic(Word rough);
    void follow(abi::Str words);

    World& world_;
    Builder& out_;
    Fingerprints& root_;
    std::vector<Literal> prose_;  // In order, of the outermost open statement.

    const Source* source_ = nullptr;
    std::uint32_t read_to_ = 0;
    Word first_op_ = 0, first_draw_ = 0;  // Of the piece.
    Word depth_ = 0, statements_open_ = 0;
    abi::Str words_ = 0, lead_ = 0, earlier_ = 0;
    Word logic_ = 0, logic_at_last_row_ = 0;
    std::vector<Arm> arms_;
    std::vector<std::size_t> choices_;
    std::vector<Sequel> sequels_;
};

}  // namespace ssf::checking
