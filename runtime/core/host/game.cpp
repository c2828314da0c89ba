// Playing: time and input.

#include <ssf/game.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "runtime/core/host/parts.h"
#include "runtime/core/host/view.h"
#include "runtime/core/machine/dialogs.h"
#include "runtime/core/machine/offers.h"
#include "runtime/core/maps/walking.h"

namespace ssf {

using abi::kNone;
using abi::Word;
using core::Answer;

namespace {

core::Start start_of(const core::Program& program, const GameOptions& options) {
    core::Start start;
    if (!options.start_scene.empty()) {
        start.scene = program.find_scene(options.start_scene);
        if (start.scene == kNone) throw std::invalid_argument("no scene is named `" + options.start_scene + '`');
    }
    for (const auto& [name, text] : options.set) {
        const Word variable =
            program.find_variable(name, start.scene != kNone ? start.scene : program.story.header.start_scene);
        if (variable == kNone) throw std::invalid_argument("no variable is named `" + name + '`');
        auto value = core::parse(program, program.story.variables[variable].type, text);
        if (!value)
            throw std::invalid_argument(std::string("`").append(name).append("` cannot hold `").append(text) += '`');
        start.set.emplace_back(variable, std::move(*value));
    }
    return start;
}

Word extern_named(const core::Program& program, std::string_view name, bool func) {
    const Word found = program.find_extern(name, func);
    if (found != kNone) return found;
    throw std::invalid_argument(std::string("the story has no `extern ") + (func ? "func " : "command ") +
                                std::string(name) + '`');
}

std::shared_ptr<const core::Spot> spot_now(const core::State& state, std::string_view member) {
    const Maps& maps = state.scenery.stage.maps;
    return std::make_shared<const core::Spot>(core::Spot{maps.find(maps.current)->player, std::string(member)});
}

}  // namespace

Game::Parts::Parts(const abi::Story& story, const GameOptions& options)
    : program(story),
      seed(options.seed),
      start(start_of(program, options)),
      storage(options.storage ? options.storage : memory_storage()),
      persistent(program, options.storage.get()),
      encoded(program),
      feed(program, state, history.journal, &persistent),
      machine(program, state, feed),
      presenter(program, state, persistent) {
    program.aside = options.aside;
    program.one_scene = options.one_scene;
    if (!program.set_language(options.language)) {
        throw std::invalid_argument("the story has no translation into `" + options.language + '`');
    }
    persistent.sync();
}

Game::Parts::~Parts() {
    if (persistent.changed()) persistent.sync();
}

void Game::Parts::run_new_act() {
    act_is_open = true;
    presenter.funcs.forget_call();
    presenter.tell(&Listener::on_act_begin);
    machine.run_for(0);
}

void Game::Parts::open_act() {
    run_new_act();
    settle();
}

void Game::Parts::settle() {
    while (!machine.acting()) {
        if (std::exchange(act_is_open, false)) presenter.tell(&Listener::on_act_end);
        if (state.pause != Pause::Kind::external || !ask_host()) break;
        run_new_act();
    }
    // Ambient tasks start as soon as they are spawned.
    if (presenter.screen) presenter.screen->pass(0);
}

bool Game::Parts::ask_host() {
    const Word func = core::awaited_func(program, state);
    FuncHandler* handler = presenter.funcs.handler_to_ask(func);
    if (handler == nullptr) return false;
    const std::int64_t number = state.pause_number;
    const std::optional<Value> result = (*handler)(Arguments(presenter.pause().arguments));
    // The handler may have called answer() itself.
    if (state.pause_number != number) return false;
    if (result && record({Answer::Kind::result, kNone, to_string(*result)})) return true;
    if (result) {
        presenter.tell(&Listener::on_notice, '`' + presenter.pause().name + "` gave `" + to_string(*result) +
                                                 "`, which is of the wrong type");
    }
    presenter.funcs.note_waiting(func);
    presenter.tell(&Listener::on_pause, presenter.pause());
    return false;
}

bool Game::Parts::host_answers_at_once() const {
    return state.pause == Pause::Kind::external && presenter.funcs.answers_at_once(core::awaited_func(program, state));
}

void Game::Parts::hurry(bool past_unrushable) {
    bool moved = false;
    while (started && machine.acting() && (past_unrushable || !machine.unrushable())) {
        const std::int64_t step = machine.next_wake().value_or(0);
        presenter.pass(step, true);
        if (presenter.screen) presenter.screen->drop_animations();
        machine.run_for(step);
        if (!machine.acting()) settle();
        moved = true;
    }
    if (presenter.screen && (moved || !machine.unrushable())) presenter.screen->drop_animations();
}

bool Game::Parts::record(Answer answer) {
    if (state.pause == Pause::Kind::error) return false;
    history.note(state);
    if (!answer.spot && core::can_walk(program, state)) answer.spot = spot_now(state, {});
    core::Decision decision = core::decision_at(program, state, std::move(answer));
    // A pause that needs a decision is passed only once between two.
    if (decision.answer.kind == Answer::Kind::action ||
        (decision.answer.kind == Answer::Kind::press && state.can_advance())) {
        decision.occurrence = core::last_pauses(program, history, state, 1).back().occurrence;
    }
    if (!machine.decide(decision.answer)) return false;
    history.journal.decisions.push_back(std::move(decision));
    encoded.keep_up(history.journal);
    return true;
}

bool Game::Parts::decide(Answer answer) {
    if (!started || !record(std::move(answer))) return false;
    open_act();
    return true;
}

void Game::Parts::restored() {
    started = true;
    act_is_open = false;
    presenter.funcs.forget_call();
    feed.forced.clear();
    machine.observer = &presenter;
    presenter.restored();
    settle();
}

Game::Game(const abi::Story& story, const GameOptions& options) : parts_(std::make_unique<Parts>(story, options)) {}
Game::Game(Game&&) noexcept = default;
Game& Game::operator=(Game&&) noexcept = default;
Game::~Game() = default;

void Game::subscribe(Listener& listener) { parts_->presenter.listeners.push_back(&listener); }

void Game::unsubscribe(Listener& listener) { std::erase(parts_->presenter.listeners, &listener); }

void Game::bind_command(std::string_view name, CommandHandler handler) {
    parts_->presenter.commands.bind(extern_named(parts_->program, name, false), std::move(handler));
}

void Game::bind_func(std::string_view name, FuncHandler handler) {
    parts_->presenter.funcs.bind(extern_named(parts_->program, name, true), std::move(handler));
}

void Game::animate() { parts_->presenter.animate(); }

void Game::start() { start(parts_->seed); }

void Game::start(std::uint64_t seed) {
    Parts& parts = *parts_;
    parts.persistent.sync();
    parts.history = {};
    parts.encoded.cut(0);
    parts.history.journal.seed = seed;
    parts.history.journal.start = parts.start;
    // Listeners hear of nothing before on_restore(), not even of an error in `init`.
    parts.machine.observer = nullptr;
    parts.machine.begin(parts.start);
    parts.machine.observer = &parts.presenter;
    parts.started = true;
    parts.presenter.restored();
    if (parts.state.paused()) parts.presenter.paused();
    parts.open_act();
}

bool Game::started() const { return parts_->started; }

bool Game::acting() const { return parts_->started && parts_->machine.acting(); }

void Game::tick(std::int64_t ms) {
    Parts& parts = *parts_;
    for (ms = core::clamp_ms(ms); parts.started && ms > 0;) {
        const std::int64_t step = std::min(ms, parts.machine.next_wake().value_or(ms));
        parts.presenter.pass(step, false);
        parts.machine.run_for(step);
        parts.settle();
        ms -= step;
    }
}

void Game::rush() { parts_->hurry(false); }

void Game::finish_act() {
    if (acting()) parts_->hurry(true);
}

std::optional<std::int64_t> Game::next_change() const {
    if (!parts_->started) return {};
    const auto story = parts_->machine.next_wake();
    const auto shown = parts_->presenter.next_change();
    return story && shown ? std::min(story, shown) : std::max(story, shown);
}

void Game::set_fast_forward(bool on) {
    if (std::exchange(parts_->presenter.fast_forward, on) && !on) parts_->presenter.refresh_pause();
}

const Pause* Game::pause() const { return parts_->state.paused() ? &parts_->presenter.pause() : nullptr; }

bool Game::advance() {
    finish_act();
    Parts& parts = *parts_;
    if (!parts.started || !parts.state.can_advance()) return false;
    parts.history.note(parts.state);
    parts.machine.advance();
    parts.open_act();
    return true;
}

bool Game::choose(std::size_t option) { return choose(option, {}); }

bool Game::choose(std::size_t option, std::string_view member) {
    finish_act();
    const core::Program& program = parts_->program;
    const core::State& state = parts_->state;
    const std::vector<core::Offer> offers = core::enabled_offers(program, state);
    if (option >= offers.size()) return false;
    Answer answer = std::move(core::answers_for(program, state, offers, option)[0]);
    const abi::Str object = program.story.options[program.choice_at(state.op).first_option + answer.index].object;
    const std::optional<core::Footing> now = object != 0 ? core::footing(program, state.scenery.stage) : std::nullopt;
    if (!now) return member.empty() && parts_->decide(std::move(answer));
    const Word met = now->member(program.str(object), member);
    if (met == kNone || (!member.empty() && now->terrain->grid().name_of(met) != member)) return false;
    answer.spot = spot_now(state, now->terrain->grid().name_of(met));
    return parts_->decide(std::move(answer));
}

bool Game::walk_to(Cell cell) {
    finish_act();
    Parts& parts = *parts_;
    if (!core::can_walk(parts.program, parts.state)) return false;
    const std::optional<core::Footing> now = core::footing(parts.program, parts.state.scenery.stage);
    if (!now || !now->terrain->leads_to(now->cell, cell)) return false;
    core::walk_to(parts.program, parts.state, cell);
    return true;
}

bool Game::time_out() {
    finish_act();
    return parts_->decide({Answer::Kind::timeout});
}

bool Game::type(std::string_view line) {
    finish_act();
    if (parts_->state.pause == Pause::Kind::external)
        return parts_->decide({Answer::Kind::result, kNone, std::string(line)});
    core::Program& program = parts_->program;
    const core::Recaller recall = [&](core::State& state, Word variable) {
        core::set(state, program.story.variables[variable], parts_->persistent.value(variable));
    };
    std::optional<Answer> answer = core::understand(program, parts_->state, line, [&](const Answer& one) {
        return core::passes(program, parts_->state, one, recall);
    });
    return answer && parts_->decide(std::move(*answer));
}

bool Game::answer(const Value& result) {
    finish_act();
    return parts_->decide({Answer::Kind::result, kNone, to_string(result)});
}

bool Game::interject(std::string_view action) {
    finish_act();
    return parts_->decide({Answer::Kind::action, parts_->program.find_action(action, parts_->state.scene)});
}

bool Game::altered() const {
    const std::vector<core::Decision>& decisions = parts_->history.journal.decisions;
    return std::any_of(decisions.begin(), decisions.end(),
                       [](const core::Decision& one) { return one.answer.kind == Answer::Kind::action; });
}

void Game::force_draws(std::vector<std::int64_t> results) {
    parts_->feed.forced.assign(results.rbegin(), results.rend());
}

std::vector<std::int64_t> Game::forced_draws() const {
    return {parts_->feed.forced.rbegin(), parts_->feed.forced.rend()};
}

}  // namespace ssf
