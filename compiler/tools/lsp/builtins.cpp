#include "compiler/tools/lsp/builtins.h"

#include <algorithm>
#include <array>

namespace ssf::lsp {
namespace {

using enum Builtin::Sort;

constexpr auto kBuiltins = std::to_array<Builtin>({
    {sl_operator, "load_image", "name:string file:image", "Gives a name to a file under graphics/."},
    {sl_operator, "load_audio", "name:string file:audio", "Gives a name to a file under audio/."},
    {sl_operator, "set_text", "words:text", "Sets the stage's standing text, with no pause."},
    {sl_operator, "set_background", "image:image fade=int", "Shows an image behind everything else."},
    {sl_operator, "play", "sound:audio how:loop|once", "Plays a sound that belongs to the stage."},
    {sl_operator, "stop_all", "", "Stops the sounds that `play` started."},
    {sl_operator, "show", "words:text picture:image then:callback", "Queues a pop-up. The action goes on."},
    {sl_operator, "tag", "name:tag", "Sets a story-wide flag."},
    {sl_operator, "if_tag", "name:tag", "Runs the next statement or block if the tag is set."},
    {sl_operator, "if_tag_n", "name:tag", "Runs the next statement or block unless the tag is set."},
    {sl_operator, "add_dialog", "pattern:string name:string action:action enabled:bool hint=text",
     "Runs the action whenever the player types a line that the pattern matches."},
    {sl_operator, "switch_dialog", "name:dialog enabled:bool", "Turns a dialog on or off."},
    {sl_operator, "goto", "place:scene", "Queues a move to a scene, which keeps a stage of its own."},
    {sl_operator, "call", "action:action", "Runs an action with no arguments."},
    {sl_operator, "call_extern", "place:scene action:borrowed",
     "Runs another scene's action as if it were written here."},
    {sl_operator, "counter_set", "name:counter value:counter", "Sets a counter, and declares it if need be."},
    {sl_operator, "counter_add", "name:counter value:counter", "Adds to a counter."},
    {sl_operator, "if_counter", "test:eq|gr|ls|eq_n|gr_n|ls_n left:counter right:counter",
     "Runs the next statement or block if the test holds: `gr` is >, `ls` is <, and `_n` negates."},
    {sl_operator, "show_motion",
     "name:sprite image:image width:float x0:float y0:float x1:float y1:float ms:int then:callback",
     "Moves a sprite's top left corner in a straight line. The action goes on."},
    {sl_operator, "animate", "name:sprite way:v_motion|h_motion amplitude:float ms:int loop:bool then:callback",
     "Swings a sprite up and down, or from side to side."},

    {statement, "extend", "words:text voice=audio", "Continues the line before, and pauses."},
    {statement, "pause", "", "Waits for the player, with no line."},
    {statement, "ask", "into:variable prompt:text pattern=string", "Reads a typed line into a string variable."},
    {statement, "jump", "to:place", "Leaves now for a scene or an action. The stage comes along."},
    {statement, "ending", "name:ending", "Ends the story with a named ending."},
    {statement, "send", "message:message", "Runs the top level's handlers of the message, then the current scene's."},
    {statement, "untag", "name:tag", "Clears a tag."},
    {statement, "join", "", "Waits for the forks that this task started."},
    {statement, "kill", "name:string", "Ends every ambient task of this name."},
    {statement, "wait", "ms:int", "Suspends this task."},
    {statement, "break", "", "Leaves the loop."},
    {statement, "return", "", "Leaves the action."},
    {statement, "fork", "", "Runs a statement or block beside the rest of the act."},
    {statement, "spawn", "name:string", "Starts a block as an ambient task, which outlives the act."},
    {statement, "with", "fade=int mask=image", "Makes the block's stage changes at once, and dissolves to the result."},
    {statement, "choice", "", "Offers the options that apply, and runs the one picked."},
    {statement, "let", "", "Declares a local value."},
    {statement, "if", "", "Runs a block if the condition holds."},
    {statement, "else", "", "What to run if the condition does not hold."},
    {statement, "while", "", "Repeats a block for as long as the condition holds."},

    {func, "tagged", "name:tag", "Whether the tag is set."},
    {func, "visits", "place:scene", "How many times the scene has been entered."},
    {func, "random", "low:int high:int", "A whole number from `low` to `high`, both included."},
    {func, "min", "a:float b:float", "The smaller number."},
    {func, "max", "a:float b:float", "The larger number."},
    {func, "abs", "number:float", "The number without its sign."},
    {func, "int", "value:string", "The whole number in a float, or in a string of digits."},
    {func, "lower", "words:string", "The string in small letters."},
    {func, "length", "words:string", "How many characters the string has."},

    {declaration, "scene", "", "A place or chapter. Statements written directly in it run on each entry."},
    {declaration, "action", "", "Statements with a name, and perhaps parameters."},
    {declaration, "var", "", "Story state."},
    {declaration, "persistent", "", "Before `var`: state that outlives playthroughs and saves."},
    {declaration, "const", "", "A named constant."},
    {declaration, "enum", "", "A type with a few named members."},
    {declaration, "func", "", "A value worked out from story state."},
    {declaration, "character", "id:string shown:text color=string images=string", "Someone who speaks lines."},
    {declaration, "on", "", "A handler for `send`."},
    {declaration, "extern", "", "Before `command` or `func`: one that the game writes in C++."},
});

}  // namespace

std::span<const Builtin> builtins() { return kBuiltins; }

const Builtin* find_builtin(std::string_view name, bool func) {
    const auto* const found = std::find_if(kBuiltins.begin(), kBuiltins.end(), [&](const Builtin& one) {
        return one.name == name && (one.sort == Builtin::func) == func;
    });
    return found != kBuiltins.end() ? found : nullptr;
}

}  // namespace ssf::lsp
