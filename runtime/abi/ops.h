#pragma once

#include <ssf/abi.h>

#include "runtime/abi/exhaustive.h"

namespace ssf::abi {

// Operands are listed beside each kind. `=x` is written to; `#x` is a constant index into a table.
enum class OpKind : std::uint8_t {
    // Ops with a key, by which a save finds its place.
    line,      // No operands: `data` is the message, and `count` the character's index + 1.
    say,       // LINE, that is: #character, name, text, face, voice; then #extends
    pause,     //
    choice,    // LINE, =picked, #choice, timeout, then for each option: offered, label
    ask,       // =answer, prompt, #pattern
    external,  // =result, #command, arguments…
    popup,     // text, image, #callback
    call,      // =result, #action, arguments…
    ending,    // name
    // Control.
    leave,          // result
    fail,           // No operands: `data` is a Fault.
    call_in_scene,  // #scene, #action, arguments…: a call if that scene is current
    jump,           // #scene, #action, arguments…
    go_to,          // #scene
    settle,         // Waits for every fork and motion.
    fork,           // #action, arguments…
    join,           //
    spawn,          // name, #action, arguments…
    kill,           // name
    wait,           // ms
    with_begin,     //
    with_end,       // ms, mask
    // The stage and dialogs.
    command,        // #command, arguments…
    motion,         // #callback, #ambient, #command, arguments…
    add_dialog,     // #pattern, enabled
    switch_dialog,  // #dialog, enabled
    // Values.
    move,       // =target, value
    format,     // =string, values…
    append,     // =string, values…
    message,    // =text, template, values…
    plain,      // =text, string
    compare,    // =sign, string, string
    lower,      // =string, string
    length,     // =int, string
    to_int,     // =int, float or string
    remainder,  // =float, float, float
    random,     // =int, low, high, #draw
    visits,     // =int, #scene
    recall,     // #variable: a persistent variable is about to be read
    remember,   // #variable: it was written
};
constexpr bool has_key(OpKind kind) { return kind <= OpKind::ending; }

}  // namespace ssf::abi
