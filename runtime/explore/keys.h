#pragma once

// A state as a short string. States that no playthrough could tell apart share one.

#include <functional>
#include <string>
#include <string_view>

#include "runtime/core/machine/program.h"
#include "runtime/explore/map_keys.h"
#include "runtime/facts/facts.h"

namespace ssf::explore {

using abi::kNone;
using abi::Word;

class Keys {
public:
    Keys(core::Program& program, const Facts& facts) : program_(program), facts_(facts), maps_(program) {}

    // Whether write() can tell a state between two decisions from every other.
    static bool can_write(const core::State& state);
    // Returns whether an ending may lie ahead, as far as the script alone shows.
    bool write(const core::State& state, std::string& key);
    // Only which screens are up, and what they go by.
    void write_views(const core::State& state, std::string& key);
    // Makes a state that has been begun into one with that key, which is of a decision or an end.
    void read(std::string_view key, core::State& state) const;

    // Calls `visit(item, locals)` for each value that the state may yet read. `locals` is its frame, or null.
    void each_live(const core::State& state, const std::function<void(const Facts::Item&, const core::Frame*)>& visit);

private:
    void find_live(const core::State& state);
    void write_item(const Facts::Item& item, const core::State& state, const core::Frame* frame,
                    std::string& key) const;
    void write_dialogs(const core::State& state, std::string& key);
    void write_screens(const core::State& state, std::string& key) const;
    void read_screens(std::string_view& key, core::State& state) const;
    void read_frames(std::string_view& key, core::Task& task) const;
    void read_items(std::string_view& key, core::State& state) const;
    const Facts::Point& point(const core::Frame& frame) const { return facts_.points[facts_.point_of_op[frame.op]]; }

    core::Program& program_;
    const Facts& facts_;
    MapKeys maps_;
    Bits live_;
    std::vector<Word> dialogs_;
};

}  // namespace ssf::explore
