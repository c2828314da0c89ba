#pragma once

// The parts of the last stage, which call one another. What they write is laid out later, by the formatter.

#include <fmt/core.h>

#include <set>
#include <utility>

#include "compiler/tools/import/ink/stages.h"
#include "compiler/tools/import/spelling.h"

namespace ssf::import::ink {

// An SSF expression.
struct Code {
    enum class Binding : std::uint8_t { choice, either, both, negation, comparison, sum, product, sign, atom };
    std::string text;
    Types type = kNothing;
    Binding binding = Binding::atom;
    bool is_fixed = false;  // No later statement can change it.
};

// The names in one scene, or in one function.
struct Room {
    Names names;
    std::string declarations;
    std::deque<std::string> actions;  // The first has the statements that stand directly in it.
};

struct Writer {
    explicit Writer(Story& whole) : story(whole) {}

    Story& story;
    Names names;
    std::set<std::string> top_level;  // Names that none in a room may hide.
    std::map<const Flow*, Room> rooms;
    std::set<std::string> support;
    std::map<unsigned, std::string> shared_sequences;
    bool asks_about_values = false;  // READ_COUNT or TURNS_SINCE of a variable.

    bool has_drawn = false;

    Flow* flow = nullptr;
    Where where;
    std::string* out = nullptr;
    unsigned open_strings = 0;

    template <typename... Arguments>
    void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        *out += fmt::format(format, std::forward<Arguments>(arguments)...);
        *out += '\n';
    }
    // Gives back the name of one of the support script's declarations.
    std::string use(const std::string& name) { return *support.insert(name).first; }
    void lose(const std::string& what) { story.lose(where, what); }
    // Once is enough for the whole story.
    void draw() {
        if (!std::exchange(has_drawn, true))
            story.lose(where, "randomness: the odds are ink's, but not the draws", Loss::Weight::looks);
    }
};

// write_names.cpp
void name_everything(Writer& to);
// Whether it becomes a scene or lies in one.
bool has_scene(const Flow& flow);
Room& room_of(Writer& to, Flow& flow);
std::string local_name(Writer& to, std::string_view wanted);
// Declares it beside the current flow's other variables.
std::string add_variable(Writer& to, Flow& flow, std::string_view wanted, std::string_view rest);
// A name of that flow's, as seen from the current one.
std::string qualified(const Writer& to, Flow& flow, const std::string& name);
std::string name_of(const Writer& to, const Variable& variable);
std::string action_of(Writer& to, Place& place);
Code count_of(Writer& to, Place& place);
std::string turns_since(Writer& to, Place& place);
void count_visit(Writer& to, Place& place);

// write_types.cpp
Types type_of(const Shape& shape);
const char* type_name(Types type);
Code zero_of(Types type);
std::string bound(const Code& code, Code::Binding least);
inline std::string atom(const Code& code) { return bound(code, Code::Binding::atom); }
Code converted(Writer& to, Code code, Types type);
// What stands in a string literal to print it.
std::string hole(Writer& to, const Code& code);
// In a `let`, so that the statements that follow cannot change it.
Code held(Writer& to, Code code, std::string_view name = "value");

// write_values.cpp. These write first any statements that the value needs.
Code value_of(Writer& to, const Expression& value);
Code value_as(Writer& to, const Expression& value, Types type);
std::vector<Code> values_of(Writer& to, const std::vector<Expression>& values);
Code binary(Writer& to, const std::string& sign, Code left, Code right);
std::string inside_of_string(Writer& to, const Block& pieces);
Code string_of(Writer& to, const Block& pieces);

// write_calls.cpp. A call that acts is left unmade, so it must be the whole of what is assigned.
Code call_of(Writer& to, const Expression& call, bool is_used);
// The only `ref` of a function with no result, which becomes its result.
const Variable* returned_reference(const Flow& function);
void write_return(Writer& to, const Expression* value);

// write_statements.cpp. Returns whether play can run off its end. Where it cannot simply do so, it jumps to `exit`.
bool write_block(Writer& to, const Block& block, Place* exit);
void write_assignment(Writer& to, const Variable& variable, const Code& value);
// Sends what follows to a new action.
void start_action(Writer& to, Place& place);
void write_stop(Writer& to, const Statement& stop, bool is_ending);

// write_choices.cpp
bool write_choices(Writer& to, const Statement& group, Place* exit);

}  // namespace ssf::import::ink
