#include "runtime/core/saves/decision_writer.h"

#include "runtime/core/machine/data.h"
#include "runtime/core/saves/screens.h"

namespace ssf::core {

Word DecisionWriter::position(const Position& position, Word lead) {
    // The outline has the line before a question, unless that is in another action.
    if (lead != 0 && program_.statement_from(position.op)->lead != 0) lead = 0;
    identity_.assign({static_cast<Word>(position.kind), position.op, position.scene, lead});
    identity_.insert(identity_.end(), position.calls.begin(), position.calls.end());
    const auto [entry, added] = known_.try_emplace(identity_, static_cast<Word>(positions.size()));
    if (!added) return entry->second;
    SavedPosition saved{position.kind, {}, names_.scene_key(position.scene), position.calls.empty() ? lead : 0};
    if (position.op != kNone) saved.path.push_back(describer.statement(position.op));
    for (const Word call : position.calls) saved.path.push_back(describer.statement(call));
    positions.push_back(std::move(saved));
    return entry->second;
}

void DecisionWriter::write(const Decision& decision, Word earlier_answers, SaveFile& file) {
    const Answer& answer = decision.answer;
    file.decisions.push_back({answer.kind, answer.index, position(decision.position, decision.lead), decision.pause});
    const bool of_choice = answer.kind == Answer::Kind::option || answer.kind == Answer::Kind::timeout;
    if (of_choice && !answer.values && !decision.turn && !answer.spot) return;
    file.decisions.back().details = earlier_answers + static_cast<Word>(file.answers.size());
    SavedAnswer& saved = file.answers.emplace_back();
    if (decision.turn) saved.turn = *decision.turn;
    if (answer.spot) saved.spot = *answer.spot;
    if (of_choice) {
        if (answer.values) saved.value = *answer.values;
        saved.occurrence = answer.twin;
    } else if (answer.kind == Answer::Kind::press) {
        if (answer.values) saved.value = *answer.values;
        saved.occurrence = decision.occurrence;
        saved.press = saved_press(program_, names_, describer, answer);
    } else if (answer.kind == Answer::Kind::action) {
        saved.action = names_.action_name(answer.index);
        saved.occurrence = decision.occurrence;
    } else if (answer.kind == Answer::Kind::result) {
        const abi::TypeId type = program_.read<op::External>(decision.position.op).result.type();
        saved.value = store(program_, type, parse(program_, type, answer.text).value_or(Datum{}));
    } else {
        saved.value = {Stored::Tag::string, {}, answer.text};
        saved.captures = answer.captures;
        if (decision.position.kind != Pause::Kind::prompt || answer.index == kNone) return;
        const abi::Pattern& pattern = program_.story.patterns[answer.index];
        saved.dialog =
            names_.name(program_.story.dialogs[pattern.dialog].scene, program_.story.dialogs[pattern.dialog].name);
        saved.action = names_.action_name(pattern.action);
    }
}

void DecisionWriter::write(std::span<const Decision> decisions, Word earlier_answers, SaveFile& file) {
    file.decisions.reserve(decisions.size());
    for (const Decision& decision : decisions) write(decision, earlier_answers, file);
}

void DecisionCache::catch_up(const Journal& journal) {
    cut(journal.decisions.size());
    while (journal.decisions.size() - encoded_.end.decisions >= kBatch) {
        SaveFile part;
        writer_->write(std::span(journal.decisions).subspan(encoded_.end.decisions, kBatch), encoded_.end.answers,
                       part);
        starts_.push_back(encoded_.end);
        encoded_.append(part);
    }
}

void DecisionCache::cut(std::size_t decisions) {
    const std::size_t batches = decisions / kBatch;
    if (batches >= starts_.size()) return;
    encoded_.go_back_to(starts_[batches]);
    starts_.resize(batches);
    if (batches == 0) writer_ = std::make_unique<DecisionWriter>(program_, names_);
}

}  // namespace ssf::core
