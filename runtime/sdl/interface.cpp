#include "runtime/sdl/interface.h"

#include "runtime/sdl/shell.h"

namespace ssf::sdl {
namespace {

// How often to look whether self-voicing has finished.
constexpr std::int64_t kSpeechPollMs = 100;
// A tooltip stands above its element, but no higher than this.
constexpr float kHighestTooltip = 56;
// Around the stage on a compact canvas lies its own blur, under this much of the bars' colour.
constexpr float kBarsShade = 0.7F;

core::Datum given(std::string_view chars) { return {{}, core::Box(chars)}; }
core::Datum given(float number) { return {{.f = number}, {}}; }

}  // namespace

Interface::Interface(Shell& shell, Kit& kit, std::shared_ptr<Speech> speech)
    : shell_(shell),
      session_(shell.session()),
      kit_(kit),
      view_(shell),
      layers_(shell.game(), view_, kit, [&shell](const std::string& problem) { shell.report(problem); }),
      focus_(layers_, kit),
      input_(layers_, focus_, kit),
      narrator_(layers_, focus_, shell.words(), std::move(speech)),
      walker_(shell.game()) {
    input_.play_sound = [this](std::string_view path) { shell_.sounds().click(std::string(path)); };
}

bool Interface::catch_up() {
    bool changed = view_.obey();
    leave_if_over();
    layers_.set_playing(session_.playing());
    if (!session_.playing()) {
        director_.reset();
        passage_.reset();
    } else if (!director_) {
        director_.emplace(session_, shell_.sounds(), shell_.settings(), shell_.theme());
    }
    if (std::exchange(serial_, session_.serial()) != serial_) {
        changed = true;
        if (session_.restored()) layers_.restart_timers();
    }
    changed = follow_walk() || changed;
    if (changed) layers_.touch();
    if (director_) follow_passage();
    if (director_ && director_->take_change()) {
        layers_.touch_line();
        changed = true;
    }
    kit_.typed = director_ ? &director_->reader().text() : nullptr;
    input_.story_field = director_ && director_->typing().asked() ? &director_->typing().field() : nullptr;
    return changed;
}

// A control gets the focus only when the player moves to it, so tapping through lines presses nothing.
void Interface::follow_passage() {
    director_->follow();
    if (std::exchange(passage_, director_->serial()) == passage_) return;
    layers_.clear_story_focus();
    next_link_ = 0;
    const bool at_screen = director_->at(Pause::Kind::screen);
    if (director_->at(Pause::Kind::choice) || (at_screen && !was_at_screen_)) focus_.ignore_resting_pointer();
    was_at_screen_ = at_screen;
}

void Interface::leave_if_over() {
    const Game& game = session_.game();
    const Pause* pause = session_.playing() && !game.acting() ? game.pause() : nullptr;
    if (pause == nullptr || pause->kind != Pause::Kind::end ||
        std::exchange(ended_at_, session_.serial()) == session_.serial())
        return;
    if (session_.aside() || layers_.is_left_empty("player_ending", {given(ending_title(game, pause->name))}))
        shell_.leave_game();
}

bool Interface::pass(std::int64_t elapsed_ms, bool skip_held, std::optional<core::Facing> way_held) {
    const bool changed = catch_up(), spoken = narrator_.busy();
    // The story waits for its pictures, so that no part of a transition is lost.
    if (director_ && layers_.story_runs() && !shell_.loading())
        director_->update(changed ? 0 : elapsed_ms, skip_held, spoken);
    // That may have led to another pause, as a timeout does.
    const bool went_on = catch_up(), walked = walk(way_held);
    const bool moved = layers_.pass(elapsed_ms, !spoken && !shell_.loading());
    return catch_up() || changed || went_on || walked || moved;
}

Delay Interface::idle_ms() {
    const bool spoken = narrator_.busy();
    const Delay idle = sooner(layers_.idle_ms(!spoken), spoken ? Delay(kSpeechPollMs) : Delay());
    return director_ && layers_.story_runs() ? sooner(idle, director_->idle_ms(spoken)) : idle;
}

void Interface::lay_out() {
    catch_up();
    // An act may change any variable at any moment.
    const bool acting = director_ && session_.game().acting();
    if (std::exchange(was_acting_, acting) || acting) layers_.touch();
    bool rebuilt = layers_.refresh();
    fit_line();
    input_.follow();
    // What a screen shows of the line depends on how much of it fits.
    catch_up();
    rebuilt = layers_.refresh() || rebuilt;
    fit_line();
    input_.follow();
    follow_tooltip();
    if (!narrator_.is_on() || session_.pacer().mode() == Pacer::Mode::fast_forward) return;
    if (!director_) return narrator_.follow({}, rebuilt);
    narrator_.follow({director_->reader().page_words(), director_->serial(), director_->typing().field().text()},
                     rebuilt);
}

void Interface::fit_line() {
    if (!director_ || layers_.hidden) return;
    const Pane& pane = layers_.base().pane;
    for (std::size_t at = 0; at < pane.size(); ++at) {
        if (pane.element(at).kind != ElementKind::label || !pane.element(at).style.flag(Property::typed)) continue;
        const TextStyle style = text_style(pane.lettering(at), shell_.theme(), pane.right_to_left());
        return director_->fit(kit_.type, style, inside(pane, pane.seen(at)));
    }
    director_->show_whole(kit_.type);
}

std::optional<Target> Interface::tipped() const {
    const std::optional<Target> from = focus_.pointing() ? focus_.under_pointer() : focus_.get();
    if (!from) return {};
    return from->or_around([](Target one) { return one.pane().setting(one.at, Property::tooltip) != nullptr; });
}

void Interface::follow_tooltip() {
    const std::optional<Target> target = tipped();
    const Setting* words = target ? target->pane().setting(target->at, Property::tooltip) : nullptr;
    const auto show = [&](std::string_view chars, Point at) {
        layers_.set_tooltip({given(chars), given(at.x), given(std::max(at.y, kHighestTooltip))});
    };
    if (!target || words == nullptr || words->chars.empty()) {
        const std::optional<core::Walker::Prompt> prompt = map_prompt();
        return prompt && !prompt->label.empty() ? show(prompt->label.marked, prompt->at) : layers_.set_tooltip({});
    }
    const Rect rect = target->seen().rect.within(target->seen().clip);
    show(words->chars, {rect.x + rect.w / 2, rect.y});
}

Picture Interface::picture() {
    catch_up();
    if (!director_) {
        Picture title = title_picture(session_, shell_.theme(), shell_.images());
        if (std::exchange(has_backdrop_, !title.layers.empty()) != has_backdrop_) layers_.touch();
        return title;
    }
    Picture picture = session_.game().picture();
    if (shell_.settings().reduced_motion) steadier_.hold(picture, session_);
    show_hover_picture(picture);
    return picture;
}

Speaking Interface::speaking() {
    constexpr float kQuietestSound = 0.02F;
    using Mouth = Speaking::Mouth;
    const Pause* pause = director_ ? session_.game().pause() : nullptr;
    // Between two lines nobody brightens, only to dim again.
    if (pause != nullptr || !director_) speaker_ = director_ && pause->has_line ? director_->passage().character : "";
    const Sounds& sounds = shell_.sounds();
    const bool types = pause != nullptr && pause->voice.empty() && pause->has_line && director_->reader().typing();
    return {speaker_,
            sounds.speaking() ? (sounds.voice_loudness() > kQuietestSound ? Mouth::sounding : Mouth::between_sounds)
            : types           ? Mouth::typing
                              : Mouth::shut,
            session_.restored() || session_.pacer().mode() == Pacer::Mode::fast_forward};
}

void Interface::show_hover_picture(Picture& picture) {
    const std::optional<Target> lit = focus_.get();
    const Setting* sprite = lit ? lit->pane().setting(lit->at, Property::sprite) : nullptr;
    if (!lit || sprite == nullptr) return;
    const std::string_view path = kit_.looks.image(lit->pane(), lit->at, {focus_.pointing(), !focus_.pointing()});
    if (!kit_.image(path)) return;
    for (Picture::Layer& layer : picture.layers) {
        if (layer.sprite.name == sprite->chars) layer.sprite.image = path;
    }
}

void Interface::paint() {
    const std::vector<Layer*> all = layers_.all(), on_top = layers_.on_top();
    links_.clear();
    const auto is_opaque = [&](const Layer* one) { return hides_all(kit_.looks, one->pane, one->motion); };
    const auto opaque = std::find_if(all.rbegin(), all.rend(), is_opaque);
    if (opaque == all.rend() && kit_.canvas.is_compact()) {
        kit_.canvas.picture(kit_.stage.blurred(), kit_.canvas.bounds());
        kit_.canvas.fill(kit_.canvas.bounds(), shell_.theme().colors.letterbox.faded(kBarsShade));
    }
    if (opaque == all.rend()) kit_.canvas.picture(kit_.stage.texture(), kit_.canvas.stage());
    for (auto layer = opaque == all.rend() ? all.begin() : std::prev(opaque.base()); layer != all.end(); ++layer) {
        if (*layer == &layers_.notices()) {
            for (const Ghost& ghost : layers_.ghosts()) sdl::paint(kit_, ghost);
        }
        Trimmings trimmings = input_.trimmings(**layer);
        if (director_) trimmings.reader = &director_->reader();
        sdl::paint(kit_, (*layer)->pane, trimmings);
        const std::vector<Canvas::Link> links = kit_.canvas.take_links();
        if (std::ranges::count(on_top, *layer) > 0) links_.insert(links_.end(), links.begin(), links.end());
    }
}

void Interface::open(std::string screen, std::vector<core::Datum> arguments) {
    if (session_.pacer().mode() == Pacer::Mode::fast_forward) session_.pacer().set_mode(Pacer::Mode::manual);
    layers_.open(std::move(screen), std::move(arguments));
    shell_.redraw();
}

void Interface::confirm(MenuLabel question, const std::string& detail, Action yes) {
    open("player_confirm", {given(shell_.words()(question)), given(detail)});
    layers_.menu()->on_yes = std::move(yes);
}

void Interface::tell(const std::string& title, const std::string& detail) {
    open("player_message", {given(title), given(plain_text(detail).marked)});
}

}  // namespace ssf::sdl
