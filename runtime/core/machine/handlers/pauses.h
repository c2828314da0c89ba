#pragma once

// Ops that come to a pause or queue one, and those that say what a prompt will take.

#include "runtime/core/machine/flow.h"

namespace ssf::core::handlers {

inline bool pause_here(Context& context, Pause::Kind kind) { return pause_at(context, kind, context.frame().op); }

inline void show_face(Context& context, const Operands& operands, const op::Line& line) {
    if (!line.face.given()) return;
    const std::string_view name = context.program.str(context.program.story.characters[line.character.row()].name);
    Sprite* sprite = context.state.scenery.stage.find(name);
    if (sprite == nullptr) return;
    sprite->image = operands.chars(line.face);
    if (context.observer != nullptr) context.observer->reskinned(name, sprite->image);
}

inline bool run(Context& context, const Operands&, const op::PlainLine&) {
    return pause_here(context, Pause::Kind::line);
}

inline bool run(Context& context, const Operands& operands, const op::Say& say) {
    show_face(context, operands, say.line);
    return pause_here(context, Pause::Kind::line);
}

inline bool run(Context& context, const Operands&, const op::Pause&) { return pause_here(context, Pause::Kind::blank); }

inline bool run(Context& context, const Operands& operands, const op::Choice& choice) {
    for (Word at = 0; at < choice.options.size(); ++at) {
        if (operands.integer(choice.options[at].offered) == 0) continue;
        show_face(context, operands, choice.line);
        return pause_here(context, Pause::Kind::choice);
    }
    operands.scalar_slot(choice.picked).i = abi::kNoOption;
    return true;
}

inline bool run(Context& context, const Operands&, const op::Ask&) { return pause_here(context, Pause::Kind::ask); }

inline bool run(Context& context, const Operands&, const op::External&) {
    return pause_here(context, Pause::Kind::external);
}

inline void run(Context& context, const Operands& operands, const op::Popup& popup) {
    enqueue(context, {context.frame().op, popup.callback.row(), operands.box(popup.text),
                      std::string(operands.chars(popup.image))});
}

inline void run(Context& context, const Operands& operands, const op::AddDialog& add) {
    State& state = context.state;
    DialogState& dialog = state.dialogs[context.program.story.patterns[add.pattern.row()].dialog];
    if (dialog.pattern != kNone) return;
    dialog = {add.pattern.row(), state.dialogs_registered++, operands.integer(add.enabled) != 0};
}

inline void run(Context& context, const Operands& operands, const op::SwitchDialog& change) {
    DialogState& dialog = context.state.dialogs[change.dialog.row()];
    if (dialog.pattern != kNone) dialog.enabled = operands.integer(change.enabled) != 0;
}

}  // namespace ssf::core::handlers
