#pragma once

// An ink story as plain data. The parser makes it, and each later stage fills in the fields that name it.

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <vector>

#include "compiler/tools/import/imported.h"

namespace ssf::import::ink {

struct Flow;
struct Place;
struct Statement;
using Block = std::vector<Statement>;

struct Where {
    std::uint32_t file = 0, line = 0;
};

// A value's type, or a set of them. Where several meet, the greatest serves for all.
using Types = unsigned;
inline constexpr Types kNothing = 0, kBool = 1, kInt = 2, kFloat = 4, kString = 8, kList = 16, kTarget = 32;

// All that an expression may give.
struct Shape {
    static constexpr int kNoList = -1, kManyLists = -2;
    Types types = kNothing;
    int list = kNoList;   // The LIST that its items come from.
    bool untidy = false;  // It may print as nothing, or with blanks that ink would close up.

    bool operator==(const Shape&) const = default;
};

struct Variable {
    enum class Kind : std::uint8_t { global, constant, temporary, parameter, result };
    Kind kind = Kind::global;
    std::string name;
    Where where;
    Flow* flow = nullptr;
    bool by_reference = false;
    bool mentioned = false;  // resolve
    Shape shape;             // infer_types
    std::string spelt;       // write
    std::string copy;        // write: where a `ref` comes back, or where pending choices keep a temporary.
};

struct Item {
    std::string name;
    std::int64_t value = 0;
    int list = 0;
    std::string spelt;  // write
};

struct Expression {
    enum class Kind : std::uint8_t {
        integer,
        decimal,
        boolean,
        string,  // `pieces`
        name,    // It becomes a variable, a count or a list.
        variable,
        count,
        list,
        target,
        call,  // Of `function`, or else a built-in one, or a LIST.
        unary,
        binary,
    };
    Kind kind = Kind::integer;
    std::string text;
    std::vector<Expression> operands;
    Block pieces;
    unsigned depth = 0;

    Variable* variable = nullptr;  // resolve
    Place* place = nullptr;
    Flow* function = nullptr;
    std::vector<const Item*> items;
    int list = Shape::kNoList;
    Shape shape;  // infer_types
};

// Of a conditional, a sequence or a group of choices.
struct Branch {
    Where where;
    std::vector<Expression> conditions;  // None for `else`. In a switch, the value to match.
    Block body;                          // A choice's starts with its label.
    Block shown;
    bool sticky = false, fallback = false;
};

struct Statement {
    enum class Kind : std::uint8_t {
        text,
        value,
        glue,
        newline,
        say,  // `pieces`, then `ending`. join_lines makes these of the four above.
        tag,
        comment,
        assign,  // `text` = values[0]
        evaluate,
        give_back,
        label,
        divert,  // To `text`, with `values` for arguments. So are the next three.
        tunnel,
        thread,
        leave_tunnel,
        done,
        end,
        run_out,
        conditional,  // With a value, a switch.
        sequence,
        choices,
    };
    enum class Order : std::uint8_t { stopping, cycle, once };
    enum class Ending : std::uint8_t { open, newline, glue };
    // How a `say` is shown.
    enum class Way : std::uint8_t { line, glued_line, buffered, buffered_line };

    Kind kind = Kind::text;
    Where where;
    std::string text;
    std::vector<Expression> values;
    std::vector<Branch> branches;
    Block pieces;
    unsigned depth = 0;     // A gather's or a choice's number of marks.
    bool declares = false;  // `temp`. After resolve, only where a `let` can stand.
    bool goes_on = false;   // Choices in a conditional, which do not wait to be picked.
    bool shuffled = false;
    Order order = Order::stopping;
    unsigned shared = 0;  // Numbers a sequence that stands both in a choice and in its echo.

    Variable* variable = nullptr;  // resolve
    Place* place = nullptr;
    Ending ending = Ending::open;  // join_lines
    Way way = Way::buffered;       // follow_paths, as are the rest. What it does not visit is buffered.
    bool after_words = true;       // The buffer may hold words that this bears on.
    bool gathering = false;        // Choices may be pending, or a thread running.
    bool repeats = true;
};

// What can be diverted to and counted: a knot, a stitch, a gather or a choice.
struct Place {
    std::string name;
    Flow* flow = nullptr;    // That it is, or lies in.
    Place* opens = nullptr;  // resolve: a gather just above, which ink counts as entered with this one.
    bool is_flow = false;
    bool diverted_to = false, is_value = false, counted = false, timed = false;  // resolve
    bool starts_action = false;                                                  // write
    std::string spelt, counter, last_turn, entry;
};

// The top of the story, a knot, a stitch or a function.
struct Flow {
    Place place;
    Where where;
    Flow* knot = nullptr;  // A stitch's.
    bool is_function = false, is_external = false;
    std::vector<std::string> comments;
    std::vector<Variable*> parameters;
    std::vector<Flow*> stitches;
    Block body;

    std::vector<Variable*> locals;  // resolve. It has the parameters too.
    Variable result;
    bool gives_value = false, result_used = false;
    bool prints = false, acts = false;
    bool entered_oddly = false;  // Its action's visits are not what ink counts.
    bool only_tunnelled = true;
    bool is_subroutine = false;  // follow_paths: a tunnel that can be called.
};

struct Global {
    Variable* variable = nullptr;
    Expression value;
    std::vector<std::string> comments;
};

struct Story {
    std::vector<std::string> files;
    std::deque<Flow> flows;  // The top comes first.
    std::deque<Variable> variables;
    std::deque<Place> labels;
    std::deque<Item> items;
    std::vector<std::string> lists;
    std::vector<Global> globals;
    std::map<std::uint32_t, std::vector<std::string>> last_comments;  // By file.
    std::size_t statements = 0;
    std::vector<Loss> losses;

    std::vector<Place*> targets;  // resolve: those that are values.
    // By their number: the arguments of a divert to a variable.
    std::map<std::size_t, std::vector<Variable*>> passed;
    bool counts_turns = false, counts_choices = false, functions_glue = false;

    [[noreturn]] void refuse(Where where, const std::string& cause) const {
        throw BadInput(files[where.file], where.line, cause);
    }
    void lose(Where where, const std::string& what, Loss::Weight weight = Loss::Weight::story) {
        losses.push_back({weight, files[where.file], where.line, what, 1});
    }
};

inline Statement statement_of(Statement::Kind kind, Where where, std::string text = "") {
    Statement made;
    made.kind = kind;
    made.where = where;
    made.text = std::move(text);
    return made;
}

// Each statement, before those in its branches.
template <typename AnyBlock, typename Visit>
void each_statement(AnyBlock& block, const Visit& visit) {
    for (auto& statement : block) {
        visit(statement);
        for (auto& branch : statement.branches) each_statement(branch.body, visit);
    }
}

// The expressions that the statement itself works out.
template <typename AnyStatement, typename Visit>
void each_expression(AnyStatement& statement, const Visit& visit) {
    for (auto& value : statement.values) visit(value);
    for (auto& branch : statement.branches) {
        for (auto& condition : branch.conditions) visit(condition);
    }
}

inline Flow& knot_of(Flow& flow) { return flow.knot ? *flow.knot : flow; }

}  // namespace ssf::import::ink
