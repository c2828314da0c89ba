#include "runtime/core/host/screen_host.h"

#include "runtime/core/host/parts.h"
#include "runtime/core/machine/data.h"
#include "runtime/core/screens/presses.h"

namespace ssf {
namespace core {
namespace {

// Lets a screen see the persistent variables as they are now. The state gets its own copies back, since the journal
// goes by those.
class Glance : public NothingOutside {
public:
    Glance(const Program& program, State& state, Persistent* persistent)
        : program_(program), state_(state), persistent_(persistent) {}
    Glance(const Glance&) = delete;
    ~Glance() override {
        for (auto& [variable, value] : own_) set(state_, program_.story.variables[variable], std::move(value));
    }

    // For a press, which may write one without reading it.
    void keep_all() {
        for (Word variable = 0; variable < program_.story.variables.count; ++variable) {
            if (program_.story.variables[variable].role == abi::Variable::persistent) keep(variable);
        }
    }
    void recall(Word variable) override {
        keep(variable);
        if (persistent_ != nullptr) set(state_, program_.story.variables[variable], persistent_->value(variable));
    }
    void remember(Word variable) override {
        if (persistent_ != nullptr) persistent_->set(variable, get(state_, program_.story.variables[variable]));
    }

private:
    void keep(Word variable) { own_.try_emplace(variable, get(state_, program_.story.variables[variable])); }

    const Program& program_;
    State& state_;
    Persistent* persistent_;
    std::map<Word, Datum> own_;
};

// As a playthrough begins, for screens that are up before one does.
State first_state(Program& program) {
    State state;
    Journal journal;
    Feed feed(program, state, journal);
    Machine(program, state, feed).begin({});
    return state;
}

}  // namespace

struct ScreenHost::Standard {
    explicit Standard(const abi::Story& story) : program(story), state(first_state(program)) {}
    Program program;
    State state;
};

ScreenHost::ScreenHost(Game& game) : game_(game) {}

ScreenHost::ScreenHost(Game& game, const abi::Story& standard, PlayerView& player)
    : game_(game), standard_(std::make_unique<Standard>(standard)), player_(&player) {}

ScreenHost::~ScreenHost() = default;

std::vector<Root> ScreenHost::roots() const {
    const Game::Parts& parts = *game_.parts_;
    return parts.started ? roots_of(parts.program, parts.state) : std::vector<Root>();
}

std::string_view ScreenHost::name_of(const Root& root) const {
    return game_.parts_->program.str(game_.parts_->program.story.screens[root.screen].name);
}

std::uint64_t ScreenHost::dismissals() const { return game_.parts_->presenter.dismissals; }

bool ScreenHost::story_has(std::string_view screen) const { return game_.parts_->program.find_screen(screen) != kNone; }

template <class Work>
void ScreenHost::view(Sheet& sheet, bool presses, const Work& work) {
    Game::Parts& parts = *game_.parts_;
    Program& program = parts.program;
    if (player_ != nullptr) parts.presenter.shown_by = player_;
    // A story with no screens is not looked at, so its `init` need not run before the first frame.
    const bool has_screens = program.story.screens.count > 0;
    if (!parts.started && !parts.before_start) parts.before_start = has_screens ? first_state(program) : State{};
    State& state = parts.started ? parts.state : *parts.before_start;
    const ViewValues of_story = view_values(program, state);
    if (!sheet.root) set_view_values(program, state, sheet.own);
    if (standard_) set_view_values(standard_->program, standard_->state, sheet.standard);

    Glance glance(program, state, &parts.persistent);
    if (presses && has_screens) glance.keep_all();
    const std::optional<Standing> standard =
        standard_ ? std::optional(Standing{standard_->program, standard_->state, glance}) : std::nullopt;
    Viewing viewing({program, state, glance, parts.machine.coverage}, standard ? &*standard : nullptr, player_);
    viewing.by_player = !sheet.root;
    viewing.standard_only = sheet.standard_only;
    work(viewing);

    if (standard_) sheet.standard = view_values(standard_->program, standard_->state);
    if (sheet.root) return;
    sheet.own = view_values(program, state);
    set_view_values(program, state, of_story);
}

Page ScreenHost::make(Sheet& sheet) {
    Page page;
    view(sheet, false, [&](Viewing& viewing) {
        page = sheet.root ? viewing.make(*sheet.root) : viewing.make(sheet.name, sheet.arguments);
    });
    return page;
}

bool ScreenHost::press(Sheet& sheet, PageView page, const Element& element, const std::string& value) {
    Game::Parts& parts = *game_.parts_;
    const std::optional<Control> control = element.can_press() ? control_with(page, element, value) : std::nullopt;
    if (!control) return false;
    if (sheet.root && element.decides) {
        Answer answer = answer_for(parts.program, *sheet.root, page, element, value);
        game_.finish_act();
        auto press = std::make_shared<Press>(*answer.press);
        press->view = view_of(parts.program, parts.state);
        answer.press = std::move(press);
        return parts.decide(std::move(answer));
    }
    if (sheet.root) uncover(parts.program, parts.state, sheet.root->screen, sheet.root->use);
    std::optional<ScreenTree::Failure> failure;
    view(sheet, true, [&](Viewing& viewing) {
        viewing.press(*control);
        failure = viewing.failure;
    });
    // A press may have closed its own screen, and then set something in it.
    if (sheet.root) forget_views(parts.program, parts.state);
    if (failure) parts.presenter.tell(&Listener::on_notice, to_string(*failure));
    return true;
}

}  // namespace core

std::string to_string(const ScreenTree::Failure& failure) {
    const Place& place = failure.place;
    return (place.file.empty() ? "" : std::string(place.file) + ':' + std::to_string(place.line) + ": ") +
           failure.cause;
}

std::vector<ScreenTree> Game::screens() {
    core::ScreenHost host(*this);
    std::vector<ScreenTree> trees;
    for (core::Root& root : host.roots()) {
        core::ScreenHost::Sheet sheet{std::move(root)};
        trees.push_back(host.make(sheet).tree);
    }
    return trees;
}

bool Game::press(std::uint64_t element, const Value& value) {
    core::ScreenHost host(*this);
    for (core::Root& root : host.roots()) {
        core::ScreenHost::Sheet sheet{std::move(root)};
        const core::Page page = host.make(sheet);
        const auto found = std::ranges::find(page.tree.elements, element, &Element::id);
        if (found != page.tree.elements.end())
            return host.press(sheet, page.view(), *found, value.index() == 0 ? "" : to_string(value));
    }
    return false;
}

bool Game::close_screen() {
    const std::vector<core::Root> roots = core::ScreenHost(*this).roots();
    const bool is_open = !roots.empty() && roots.back().use == ScreenTree::Use::opened && roots.back().active;
    return is_open && core::close_screen(parts_->program, parts_->state);
}

}  // namespace ssf
