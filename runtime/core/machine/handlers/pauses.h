#pragma once

// Ops that come to a pause or queue one, and those that say what a prompt will take.

#include "runtime/core/machine/flow.h"
#include "runtime/core/machine/items.h"
#include "runtime/core/machine/offers.h"
#include "runtime/core/machine/words.h"
#include "runtime/core/stage/figures.h"
#include "runtime/value/limits.h"

namespace ssf::core::handlers {

inline bool pause_here(Context& context, Pause::Kind kind) { return pause_at(context, kind, context.frame().op); }

inline void show_face(Context& context, const Operands& operands, const op::Line& line) {
    if (!line.face.given() || operands.speaker(line) == kNone) return;
    const std::string_view name = context.program.str(context.program.story.characters[operands.speaker(line)].name);
    core::show_face(context.program, context.state.scenery.stage, context.state.scenery.roster, name,
                    operands.chars(line.face));
    if (context.observer != nullptr) context.observer->reskinned(name, operands.chars(line.face));
}

inline bool run(Context& context, const Operands&, const op::PlainLine&) {
    return pause_here(context, Pause::Kind::line);
}

inline bool run(Context& context, const Operands& operands, const op::Say& say) {
    show_face(context, operands, say.line);
    return pause_here(context, Pause::Kind::line);
}

inline bool run(Context& context, const Operands&, const op::Pause&) { return pause_here(context, Pause::Kind::blank); }

inline void run(Context& context, const Operands& operands, const op::Glue& glue) {
    show_face(context, operands, glue.line);
    Glued& glued = context.state.glued;
    if (glued.character == kNone && glued.name.empty()) {
        glued.character = operands.speaker(glue.line);
        glued.name = glue.line.name.given() ? operands.box(glue.line.name) : Box();
    }
    add_hole(glued.text, operands.box(glue.line.text));
    context.spend(kCommandSteps);
}

inline void run(Context& context, const Operands& operands, const op::Offer& offer) {
    Box values;
    for (const abi::Operand& value : offer.values) items::append(values, operands.datum(value));
    Box& offers = operands.box_slot(offer.offers);
    if (offers.count() == kMostOptions)
        throw StoryError{"this choice has more than " + std::to_string(kMostOptions) + " options"};
    items::append(offers,
                  {{.i = offer_code(offer.option.low, operands.integer(offer.enabled) != 0)}, std::move(values)});
    items::append(operands.box_slot(offer.labels), {{}, operands.box(offer.label)});
    context.spend(2 * kCommandSteps);
}

inline bool run(Context& context, const Operands& operands, const op::Choice& choice) {
    bool any = false;
    if (choice.offers.given()) {
        items::each(operands.composite(choice.offers), [&](const Datum& one) { any = any || one.scalar.i % 2 == 1; });
    } else {
        for (Word at = 0; at < choice.options.size() && !any; ++at)
            any = operands.integer(choice.options[at].offered) != 0;
    }
    if (any) {
        show_face(context, operands, choice.line);
        return pause_here(context, Pause::Kind::choice);
    }
    context.state.drawn.clear();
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
