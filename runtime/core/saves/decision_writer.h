#pragma once

// From a journal's decisions to a save's.

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "runtime/core/history/journal.h"
#include "runtime/core/identity/describer.h"
#include "runtime/core/saves/save_file.h"

namespace ssf::core {

class DecisionWriter {
public:
    DecisionWriter(Program& program, const Names& names)
        : describer(program, names), program_(program), names_(names) {}

    Describer describer;
    std::vector<SavedPosition> positions;

    // Its place in `positions`.
    Word position(const Position& position, Word lead);
    // Fills in the file's decisions and answers.
    void write(std::span<const Decision> decisions, Word earlier_answers, SaveFile& file);

private:
    void write(const Decision& decision, Word earlier_answers, SaveFile& file);

    Program& program_;
    const Names& names_;
    std::map<std::vector<Word>, Word> known_;
    std::vector<Word> identity_;
};

// A long playthrough's decisions are encoded once, in batches, so that a save has only the latest left to do.
// It goes on with a copy of the writer, whose positions and outlines the encoded ones point into.
class DecisionCache {
public:
    explicit DecisionCache(Program& program)
        : program_(program), names_(program), writer_(std::make_unique<DecisionWriter>(program, names_)) {}
    DecisionCache(const DecisionCache&) = delete;
    DecisionCache& operator=(const DecisionCache&) = delete;

    // Encodes every whole batch.
    void catch_up(const Journal& journal);
    // The same, once the next save would have too much to do. A short play that is never saved pays nothing.
    void keep_up(const Journal& journal) {
        if (journal.decisions.size() >= encoded_.end.decisions + kMostLeft) catch_up(journal);
    }
    // Only that many of the decisions still hold.
    void cut(std::size_t decisions);

    const EncodedDecisions& encoded() const { return encoded_; }
    const DecisionWriter& writer() const { return *writer_; }

private:
    static constexpr std::size_t kBatch = 256, kMostLeft = 64 * kBatch;

    Program& program_;
    const Names names_;
    std::unique_ptr<DecisionWriter> writer_;
    EncodedDecisions encoded_;
    std::vector<EncodedDecisions::End> starts_;  // Of each batch.
};

}  // namespace ssf::core
