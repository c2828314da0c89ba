#include <ssf/headless.h>

#include <catch2/catch.hpp>

#include "tests/unit/play/desk.h"

namespace ssf::testing {
namespace {

constexpr const char* kShop = R"(var gold = 1
// Fills the purse.
action console_rich(amount: int = 100) { gold += amount }
scene shop {
    var price = 5
    set_background "#123"
    tag "entered"
    add_dialog "look" "look" look on
    "One."
    "Two."
    choice "Well?" {
        "Buy" if gold >= price { gold -= price }
        "Leave" { }
    }
    "Three."
    "Four."
    action look { "Dust." }
}
scene street { "Rain." })";

TEST_CASE(":exec runs a statement in the current scene, and comes back to the pause") {
    Desk desk(kShop);
    CHECK_FALSE(desk.game().altered());
    CHECK(desk.enter(":exec price = gold") == "  Well?\n1) Buy\n2) Leave\n");
    CHECK(desk.game().altered());
    CHECK(desk.enter(R"(:exec if price == 1 { look; "Gold: ${gold}" } // Look.)") ==
          "  Dust.\n  Gold: 1\n  Well?\n1) Buy\n2) Leave\n");
    desk.enter(":exec gold += 1");
    desk.enter(":exec gold += 1");
    CHECK(desk.enter(":get gold") == "[gold = 3]\n");
}

TEST_CASE(":exec refuses a wrong statement, and changes nothing") {
    // With `call_extern` about, mistakes in an action that nothing calls are only warnings.
    const std::string extra = GENERATE("", "\nscene other { call_extern shop look }");
    Desk desk(kShop + extra);
    CHECK_THAT(desk.enter(":exec glod = 2"),
               Catch::StartsWith("[error] ") && Catch::EndsWith("did you mean `gold`?\n"));
    for (const char* wrong : {":exec gold = \"many\"", ":exec \"open", ":exec if on {", ":exec } action x {", ":exec }",
                              ":exec } scene x {", ":jump nowhere", ":goto nowhere", ":exec"}) {
        INFO(wrong);
        CHECK_THAT(desk.enter(wrong), Catch::StartsWith("[error] ") && !Catch::Contains("console__"));
    }
    CHECK_FALSE(desk.game().altered());
}

TEST_CASE("What :exec did survives reloads, saves and rollback") {
    Desk desk(kShop);
    desk.enter(":exec gold = 7");
    desk.enter("Buy");
    desk.enter(":save bought");
    desk.save_in_editor(replaced(kShop, "price = 5", "price = 6"));
    CHECK(desk.enter(":get gold") == "[gold = 1]\n");
    desk.enter(":load bought");
    desk.enter(":back 3");
    CHECK(desk.enter(":get gold") == "[gold = 7]\n");
}

TEST_CASE("A statement that no longer checks does not hold up a reload") {
    Desk desk(std::string("var spare = 0\n") + kShop);
    desk.enter(":exec spare = 1");
    CHECK_THAT(desk.save_in_editor(kShop), Catch::StartsWith("[reloaded") && Catch::EndsWith("1) Leave\n"));
}

TEST_CASE(":jump brings the stage along, and :goto does not") {
    Desk desk(kShop);
    SECTION("jump") {
        CHECK(desk.enter(":jump street") == "# street\n  Rain.\n[end]\n");
        CHECK_THAT(desk.enter(":stage"), Catch::StartsWith("[sprite background #123"));
        CHECK_THAT(desk.enter(":jump shop"), Catch::StartsWith("# shop\n  One.\n"));
    }
    SECTION("goto") {
        CHECK(desk.enter(":goto street") == "# street\n  Rain.\n[end]\n");
        CHECK(desk.enter(":stage") == "[none]\n");
    }
}

TEST_CASE("The state can be seen a part at a time") {
    Desk desk(kShop);
    CHECK(desk.enter(":vars") == "[gold = 1]\n[shop.price = 5]\n");
    CHECK(desk.enter(":tags") == "[tag entered]\n");
    CHECK(desk.enter(":dialogs") == "[dialog shop.look on]\n");
}

TEST_CASE(":step waits at every pause until :continue") {
    Desk desk(kShop);
    CHECK(desk.enter(":step") == "  Well?\n1) Leave\n");
    CHECK(desk.enter(":back 2") == "[back 2]\n  One.\n");
    CHECK(desk.enter(":step") == "  Two.\n");
    CHECK(desk.enter("") == "  Well?\n1) Leave\n");
    CHECK(desk.enter("1") == "  Three.\n");
    CHECK(desk.enter(":continue") == "  Four.\n");
}

TEST_CASE("A story's actions can be commands") {
    Desk desk(kShop);
    CHECK_THAT(desk.enter(":help"), Catch::Contains(":rich [ARGUMENTS]") && Catch::Contains("Fills the purse."));
    desk.enter(":rich");
    desk.enter(":rich amount=20");
    CHECK(desk.enter(":get gold") == "[gold = 121]\n");
    desk.save_in_editor(std::string("action console_poor { gold = 0 }\n") + kShop);
    CHECK(desk.enter(":poor") == "  Well?\n1) Leave\n");
}

TEST_CASE(":record writes a transcript, and never over someone else's") {
    Desk desk(kShop);
    desk.enter("Leave");
    const std::string name = (desk.folder() / "tests" / "my route").string();
    CHECK(desk.enter(":record " + name) == "[recorded " + name + ".play]\n");
    desk.enter("look");
    desk.enter(":record " + name + ".play");
    CHECK(read_file(name + ".play") ==
          "# shop\n  One.\n  Two.\n  Well?\n1) Leave\n> 1\n  Three.\n  Four.\n> look\n  Dust.\n");

    write_if_changed(name + "2.play", "// Mine.\n");
    CHECK_THAT(desk.enter(":record " + name + "2"), Catch::Contains("exists already"));
    CHECK(read_file(name + "2.play") == "// Mine.\n");
    desk.enter(":rich");
    CHECK_THAT(desk.enter(":record " + name), Catch::Contains("the console has altered this playthrough"));
}

}  // namespace
}  // namespace ssf::testing
