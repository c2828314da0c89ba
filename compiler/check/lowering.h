#pragma once

// Checks one action's body and lays it out. The parts stand in files by concern.

#include <optional>
#include <span>

#include "compiler/check/builder.h"

namespace ssf::checking {

using Arguments = std::span<const ast::Argument>;

class Lowering {
public:
    // With no action, it can only work out constants.
    Lowering(World& world, Scope& scope, Word action = kNone);

    // actions.cpp
    void lower_routine(RunSymbol& symbol);
    void lower_name(const ast::Expr& shown, Word character);

    // expressions.cpp
    // `wanted` is kWrong when any type will do. Reports an expression that needs the story to run.
    Typed constant(const ast::Expr& expr, FullType wanted);
    std::optional<std::string> constant_string(const ast::Expr& expr);

    // prose.cpp
    Typed character_name(const ast::Expr& shown, Word character);

private:
    struct Local {
        Typed slot;
        Span span;
        std::size_t depth;
        bool is_parameter;
    };
    // What may have happened on the way to the statement at hand.
    struct Flow {
        bool reachable = true;
        std::vector<Scope*> gotos;
    };
    struct Loop {
        ir::BlockId exit;
        std::size_t withs;
        Flow after;
    };
    // What is being written, for translators.
    struct Prose {
        ir::Message::Role role = ir::Message::Role::other;
        Word character = kNone;
        std::string voice;
    };
    // An action or func, with the scope that it runs in.
    struct Target {
        RunSymbol* symbol = nullptr;
        Scope* scope = nullptr;
    };

    // actions.cpp
    Lowering(Lowering& parent, Word action);
    void finish(const Typed& result = {});
    void does(Effect effect, Span span, std::string_view verb, std::string_view subject = {});
    Edge& link(Edge::How how, Word target, Span span);
    void task(const ast::Builtin& builtin, Span span);
    void with(const ast::Builtin& builtin);
    void end_withs(std::size_t kept);
    void send(const ast::Builtin& builtin, Span span);
    Word sender(MessageSymbol& message, const RunSymbol& model);
    Word with_defaults(const Target& target, std::span<const std::string> given, Span span, std::string_view hint);

    // lookup.cpp
    template <class Symbol, class Fits>
    std::pair<Symbol*, Scope*> look_up(Names<Symbol> Scope::*names, const Use& use, Fits fits);
    template <class Symbol>
    void report_unknown(Kind kind, std::string_view what, Names<Symbol> Scope::*names, const Use& use,
                        std::string hint);
    void declare_local(const ast::Name& name, const Typed& slot, bool is_parameter);
    const Local* local(std::string_view name);
    // `persistent` is set to the variable's row if it is one.
    Typed named_value(const Use& use, Word& persistent);
    std::string value_hint(const Use& use);
    Typed read(const Use& use);
    Target runnable(const Use& use, bool func, bool quiet = false);
    Target action_named(const ast::Expr& expr);
    Scope* scene_named(const ast::Expr& expr);
    Word dialog_named(const ast::Expr& expr);
    Typed resource(FullType type, std::string_view name, Span span);
    std::optional<Use> name_in(const ast::Expr& expr, std::string_view what);

    // expressions.cpp
    // `hint` says how literals are to be taken; the result may be of another type.
    Typed expression(const ast::Expr& expr, FullType hint = kWrong);
    Typed expect(const ast::Expr& expr, FullType wanted);
    Typed convert(Typed value, FullType wanted, Span span);
    Typed node_value(const ast::Expr& expr, FullType hint);
    std::string conversion_hint(const Typed& value, FullType wanted) const;
    Typed conditional(const ast::Conditional& node, FullType hint);
    Typed truth(const ast::Expr& expr);
    // Returns the outcome if it is known at compile time.
    std::optional<bool> test(const ast::Expr& expr, ir::BlockId if_true, ir::BlockId if_false);
    std::optional<bool> compare(ir::Comparison comparison, Typed left, Typed right, Span span, ir::BlockId if_true,
                                ir::BlockId if_false);

    // arithmetic.cpp
    Typed arithmetic(ast::BinaryOp op, Typed left, Typed right, Span span);
    Typed negate(const Typed& value, Span span);
    bool always_fails(Span span, std::string_view cause);
    std::optional<Typed> built_in_func(const ast::Call& call, Span span);
    Typed extreme(bool least, Typed left, Typed right, Span span);
    Typed absolute(const Typed& value, Span span);
    Typed to_int(const Typed& value, Span span);
    Typed random(const Typed& low, const Typed& high, Span span);

    // prose.cpp
    Typed literal(const ast::String& string, Span span, bool as_text);
    Typed join(const std::vector<Typed>& parts, Span span);
    abi::Str message(const ast::String& string, Span span);
    void list_message(abi::Str text, Span span, const ast::String* string = nullptr);
    Typed shown(const ast::Expr& expr, ir::Message::Role role, Word character = kNone);
    // The operands of LINE, and the line's key.
    std::pair<std::array<Typed, 5>, Word> line_parts(RunSymbol* character, Arguments arguments, Span span);
    void line(RunSymbol* character, Arguments arguments, Span span, bool extends = false);
    void pauses(Span span, std::string_view verb);

    // habits.cpp
    bool is_value(std::string_view name);
    // Returns whether the statement was another engine's.
    bool report_foreign_use(const ast::Builtin& builtin);
    void warn_of_bare_values(Span string);

    // statements.cpp
    // `header` is a key of what opens the block.
    void block(const ast::Block& block, Word header);
    void statement(const ast::Statement& statement);
    void let(const ast::Let& node);
    void assign(const ast::Assign& node, Span span);
    Typed right_side(const ast::Expr& expr, FullType hint);
    // The variable or local to write to; after writing, call wrote().
    Typed writable(const Use& use, bool also_read, Word& persistent);
    void wrote(Word persistent);
    void if_chain(const ast::If& node);
    void two_ways(const ast::Builtin& builtin, ir::BlockId if_true, ir::BlockId if_false);
    void while_loop(const ast::Arm& loop);
    void break_loop(Span span);
    void leaves();
    static void merge(Flow& into, const Flow& other);

    // choices.cpp
    void choice(const ast::Choice& node, Span span);
    std::vector<Typed> offer(const ast::Choice& node);
    std::pair<std::array<Typed, 5>, Word> choice_line(const ast::Choice& node, Span span);
    void choice_arms(const ast::Choice& node, const Typed& picked, const std::vector<Word>& keys);
    abi::Option option_row(const ast::Option& option, Word key);
    Typed option_offered(const ast::Option& option, Word mark, Typed& label);
    void ask(const ast::Builtin& builtin, Span span);
    std::pair<Word, std::vector<std::string>> pattern(const ast::Expr& regex);
    void add_dialog(const ast::Builtin& builtin, Span span);

    // calls.cpp
    // One value for each parameter; absent where a command may go without.
    std::vector<Typed> bind(RunSymbol& symbol, Arguments arguments, Span span);
    // Checks that there are `least` to `most` positional arguments and only those `named`; sorts them in that order.
    std::optional<std::vector<const ast::Expr*>> sort_arguments(std::string_view name, Arguments arguments, Span span,
                                                                std::size_t least, std::size_t most,
                                                                std::initializer_list<std::string_view> named = {});
    void check_anyway(Arguments arguments);
    void run(const ast::Run& node, Span span);
    void call_action(const Target& target, Arguments arguments, Span span);
    Typed call_func(const ast::Call& call, Span span, bool whole_right_side);
    void op_with(abi::OpKind kind, std::initializer_list<Typed> first, const std::vector<Typed>& rest, Word key = 0);
    void command(RunSymbol& symbol, const std::vector<Typed>& values, Span span, Word callback = kNone);
    void check_command(const RunSymbol& symbol, const std::vector<Typed>& values, Span span);
    void jump(const ast::Expr& where, Span span);
    void report_unknown_place(const Use& use);

    // operators.cpp
    void builtin(const ast::Builtin& builtin, Span span);
    void stage_operator(const ast::Builtin& builtin, Span span);
    void popup(const ast::Builtin& builtin, Span span);
    void go_to(const ast::Expr& where, Span span);
    void ending(const ast::Expr& named, Span span);
    void kill(const ast::Expr& named, Span span);
    void if_tag(const ast::Builtin& builtin);
    std::optional<Use> counter_name(const ast::Expr& expr);
    void set_tag(const ast::Expr& name, bool on, Span span);
    Typed tested_tag(const ast::Expr& name);
    void counter(const ast::Builtin& builtin, Span span);
    Typed counter_value(const ast::Expr& expr);
    void if_counter(const ast::Builtin& builtin);
    void call_extern(const ast::Builtin& builtin, Span span);
    Word callback(const ast::Expr& expr);
    // The index of the word in `words`.
    std::size_t one_of(const ast::Expr& expr, std::initializer_list<std::string_view> words);

    World& world_;
    Scope& scope_;
    Scope* home_;  // Where it was written: not `scope_` in a copy.
    Word action_;
    Builder out_;
    Lowering* parent_ = nullptr;  // For the body of a fork or spawn.
    std::vector<Typed> captured_;
    std::unordered_set<std::string_view> captured_names_;

    std::unordered_map<std::string_view, std::vector<Local>> locals_;
    std::vector<std::string_view> declared_;
    std::size_t depth_ = 0;
    Flow flow_;
    bool warned_of_goto_ = false;
    std::vector<Loop> loops_;
    std::vector<std::pair<Typed, Typed>> withs_;  // The time and mask of each open `with`.
    std::vector<const Rule*> rules_;
    std::unordered_map<Word, Word> key_counts_;
    std::uint32_t draw_context_ = UINT32_MAX;  // Where the words that name the next `random` begin.
    Prose prose_;
    Conduct conduct_;

    // A key that differs from those of earlier things with the same text in this action.
    Word unique_key(Word key);
};

// Names an expression by what it says, however it is laid out.
Word source_key(const ast::Expr& expr, Word seed = 0);
Word words_key(std::string_view source, Word seed);
std::span<const std::string_view> built_in_func_names();
// In the order of ast::Keyword, then the other words that start a statement.
std::span<const std::string_view> keyword_names();
// A hint for a statement with the wrong number of arguments; empty if the keyword has none.
std::string_view usage_of(std::string_view keyword);
// The name, if `expr` is just one with no scene before it.
std::string_view bare_name(const ast::Expr& expr);

}  // namespace ssf::checking
