#include <catch2/catch.hpp>

#include "tests/screens/desk.h"

namespace ssf::testing {
namespace {

constexpr std::string_view kQuest = R"ssf(
var said = ""
var looks = 0
scene cell {
    "You wake."
    "It is dark."
    add_dialog "look( around)?" "look" look on hint="Look around"
    add_dialog "say (?<words>.+)" "say" say on hint="Say…"
    add_dialog "search" "search" search on
    action look { looks += 1 ; "Stone walls." }
    action say(words: string) { said = words ; "An echo." }
    action search { show "A key!" none none }
}
)ssf";

void start_quest(Desk& desk) {
    desk.play(kQuest);
    desk.press("space");
}

std::string said(Desk& desk) { return to_string(desk.game().get("said").value_or(Value())); }
std::string looks(Desk& desk) { return to_string(desk.game().get("looks").value_or(Value())); }

SDL_Event ime_event(Uint32 type, const char* text) {
    SDL_Event event{};
    event.type = type;
    SDL_strlcpy(type == SDL_TEXTINPUT ? event.text.text : event.edit.text, text, SDL_TEXTINPUTEVENT_TEXT_SIZE);
    return event;
}

}  // namespace

TEST_CASE("a reply or a pop-up costs no click before the next line is typed", "[typing]") {
    Desk desk;
    desk.play(kQuest);
    CHECK(SDL_IsTextInputActive() == SDL_FALSE);
    desk.press("space");
    CHECK(SDL_IsTextInputActive() == SDL_TRUE);
    desk.type("look\nsearch\n");
    CHECK(desk.line() == "A key!");
    // Hot keys are letters here.
    desk.type("say half a life\n");
    CHECK(said(desk) == "half a life");
    CHECK(looks(desk) == "1");
    CHECK(desk.shell().session().pacer().mode() == Pacer::Mode::manual);
    desk.press("Escape");
    CHECK(SDL_IsTextInputActive() == SDL_FALSE);
}

TEST_CASE("what follows a reply happens by itself, and rollback still gets past it", "[typing]") {
    Desk desk;
    desk.play(R"(var looks = 0
        scene a { add_dialog "look" "look" look on
            action look { "Walls." ; set_background "#00f" fade=100 ; looks += 1 } })");
    const Screenshot before = desk.look();
    desk.type("look\n");
    CHECK(looks(desk) == "1");
    const Screenshot after = desk.look();
    CHECK(is_near(after.at(0.5, 0.3), kBlue));
    CHECK_FALSE(is_near(after.at(0.8, 0.8), kBlue));
    desk.press("Prior");
    CHECK(desk.line() == "Walls.");
    desk.press("Prior");
    CHECK(desk.look() == before);
}

TEST_CASE("a line can be edited, recalled and pasted", "[typing]") {
    Desk desk;
    start_quest(desk);
    desk.type("ay one tx");
    desk.press("BackSpace");
    desk.type("wo");
    desk.press("Home");
    desk.type("s");
    desk.press("End ctrl+Left Left Delete Return");
    CHECK(said(desk) == "onetwo");

    desk.type("nonsense\n");
    desk.press("Up Up");
    SDL_SetClipboardText("é\tb\xFF e\u0301\n");
    desk.press("ctrl+v BackSpace Return");
    CHECK(said(desk) == "onetwoé b\uFFFD");
}

TEST_CASE("hints are clicked, or begin a line", "[typing]") {
    Desk desk;
    start_quest(desk);
    desk.click("Look around");
    CHECK(looks(desk) == "1");
    desk.click("Say…");
    desk.type("boo\n");
    CHECK(said(desk) == "boo");
    desk.press("Tab Return");
    CHECK(looks(desk) == "2");
}

TEST_CASE("keys belong to an IME while it composes", "[typing]") {
    Desk desk;
    start_quest(desk);
    desk.type("say x");
    const Screenshot before = desk.look();
    desk.push(ime_event(SDL_TEXTEDITING, "かぎ"));
    CHECK_FALSE(desk.glance() == before);
    desk.press("Return Escape Prior");
    CHECK(said(desk).empty());
    CHECK(desk.offers("Look around"));

    // The Enter that commits comes straight after the text.
    std::array<SDL_Event, 2> commit = {ime_event(SDL_TEXTINPUT, "鍵"), SDL_Event{}};
    commit[1].type = SDL_KEYDOWN;
    commit[1].key.keysym.sym = SDLK_RETURN;
    SDL_PeepEvents(commit.data(), 2, SDL_ADDEVENT, 0, 0);
    desk.act({"sleep", "0.03"});
    CHECK(said(desk).empty());
    desk.press("Return");
    CHECK(said(desk) == "x鍵");
}

TEST_CASE("an answer that does not fit stays to be mended", "[typing]") {
    Desk desk;
    desk.play(R"(var said = ""
        scene a { ask said "Code?" pattern=r"\d+"
            "Open." })");
    desk.type("12x\n");
    CHECK(desk.line() == "Code?");
    desk.press("BackSpace Return");
    CHECK(said(desk) == "12");
    CHECK(SDL_IsTextInputActive() == SDL_FALSE);
}

}  // namespace ssf::testing
