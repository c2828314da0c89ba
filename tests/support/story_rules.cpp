#include "tests/support/story_rules.h"

namespace ssf::testing {
namespace {

using enum Production::Needs;

// Statements are of four sorts: `main` may do anything, `task` is what a fork may, `still` takes no time,
// and `ambient` is what a spawn may.
constexpr Production kProductions[] = {
    {"main", 14, R"~(@speaker"L@id @words")~"},
    {"main", 5, R"~(@speaker"L@id @words ${@pure} ${trace}")~"},
    {"main", 2, R"~("L@id ${@float} ${@bool} ${mood} ${weather(@bool)} ${@string}")~"},
    {"main", 1, "\"L@id @words\"\nextend \"L@idb @words\""},
    {"main", 1, "pause"},
    {"main", 5, "choice @speaker\"L@id @words?\" {\n@option\n}", room},
    {"main", 3, "\"L@id @words?\"\nchoice {\n\"Yes\" {\n@main\n}\n\"No\" {\n@main\n}\n}", room},
    {"main", 2, "choice \"L@id Quick!\" {\n@option\ntimeout 3000 {\n@main\n}\notherwise {\n@task\n}\n}", room},
    {"main", 1, R"~(ask name "L@id Who?")~"},
    {"main", 1, "b = minigame(@pure)", externs},
    {"main", 2, "tell \"L@id [i]@words[/i]\"", calls},
    {"main", 2, "show \"L@id @words\" none @callback", calls},
    {"main", 3, "if @bool {\n@main\n} else {\n@main\n}", room},
    {"main", 2, "let n@id = 0\nwhile n@id < @small {\nn@id += 1\n@main\n}", room},
    {"main", 1, "spawn \"@sprite\" {\nwhile on {\n@ambient\nwait 70\n}\n}", room},
    {"main", 1, R"~(kill "@sprite")~"},
    {"main", 1, R"~(show_motion "gull" "#ffffff" 0.1 0 0 @fraction @fraction @ms @callback)~", calls},
    {"main", 1, R"~(animate "gull" v_motion 0.02 @ms on none)~"},
    {"main task", 6, "fork {\nwait @ms\ntrace += \"@letter\"\n@task\n}", room},
    {"main task", 2, "let n@id = @pure % 50\nfork {\n@task\n}\nn@id += 1", room},
    {"main task", 20, "fork { @beat; @beat; @beat }\n@beat\n@beat", races},
    {"main task", 2, "join"},
    {"main task", 5, "wait @ms\ntrace += \"@letter\""},
    {"main task", 2, "work (@pure % 9)", calls},
    {"main task", 2, R"~(send "ping" @small)~", calls},
    {"main task", 1, "with fade=@ms {\n@still\n}", room},
    {"main task", 1, "sparkle @small ms=@ms", externs},
    {"main task", 1, "@effect"},
    {"main task", 1, R"~(set_text "@words ${a}")~"},
    {"main task", 1, R"~(music "@letter" fade=@ms)~"},
    {"main task", 1, R"~(queue_music "@letter" loop=(@bool) loop_start=@small)~"},
    {"main task", 1, R"~(channel_volume "@letter" @fraction fade=@ms ease="@ease")~"},
    {"task", 2, "if @bool {\n@task\n}", room},
    {"task", 1, "let n@id = 0\nwhile on {\nn@id += 1\nif n@id > @small { break }\n@task\n}", room},
    {"main task ambient", 3, R"~(sprite "@sprite" "@color" x=@fraction fade=@ms)~"},
    {"main task ambient", 3, R"~(tween "@sprite" dx=@fraction alpha=@fraction ms=@ms ease="@ease")~"},
    {"main task ambient", 1, R"~(sound "@letter" volume=@fraction)~"},
    {"ambient", 1, "wait (random(10, 200))"},
    {"main task", 1, R"~(hide "@sprite" fade=@ms)~"},
    {"main task still", 1, R"~(set_background "@color")~"},
    {"main task still", 1, R"~(sprite "hat" "@color" parent="left" z=@small)~"},
    {"main task still", 4, "@counter = @int % 1000"},
    {"main task still", 2, "@counter += @small"},
    {"main task still", 2, "level = max(-99.5, min(99.5, @float))"},
    {"main task still", 1, "lit = @bool"},
    {"main task still", 1, "mood = if @bool then Mood.glad else Mood.sour"},
    {"main task still", 1, R"~(name = lower("@words") + "${@pure}")~"},
    {"main task still", 1, R"~(tag "@letter")~"},
    {"main task still", 1, R"~(untag "@letter")~"},
    {"main task still", 1, R"~(if_counter gr "a" @small counter_add "b" 1 else counter_set "b" "a")~"},
    {"main task", 2, "@counter += random(1, 6)"},
    {"main task", 1, "@counter = @risky % 1000", errors},

    {"main", 2, "for n@id in @list {\n\"L@id @words ${n@id}\"\n@task\n}", room},
    {"main", 1, "for good@id, held@id in stock {\nif held@id == @small { continue }\n\"L@id ${good@id.name}\"\n}"},
    {"main", 1, "match @good {\nGood.rope {\n@main\n}\nelse {\n@main\n}\n}", room},
    {"main", 2, R"~("L@id ${@list} ${bag} ${stock} ${me} ${@good.name} ${plural(@pure, "gull", "gulls")}")~"},
    {"main", 1, R"~("L@id ${sequence("@word", "@word", "@word")} ${if @bool then "@word"}")~"},
    {"main", 1, "\"L@id @words\" glue=on\n\"L@idb @words\""},
    {"main", 1, "friend \"L@id @words\""},
    {"main", 1, "c = bargain(@good)", calls},
    {"main task", 1, "for n@id in 1..@small {\n@task\n}", room},
    {"main task still", 2,
     "marks = slice(@list + [@small], 0, 0) + [@pure % 3]|marks[0] += @small|marks = sort(marks)"},
    {"main task still", 2, "bag += @good|bag -= @good|stock[@good] += @small|stock -= @good"},
    {"main task still", 1, "me.coins -= @good.price|me.likes += @good|friend = if @bool then anna else you"},
    {"main task", 1, "@counter += cycle(1, 2)"},
    {"main task", 1, "bag += pick([Good.rope, Good.lamp])"},
    {"main task", 1, "@counter = marks[@pure % 3]", errors},

    {"main", 2, "b = stall(@good)|stall @good", calls},
    {"main", 2, "show_screen hud (@pure % 9)|show_screen hud 1|hide_screen hud", presses},

    {"option", 1,
     "for good@id in Good {\n\"O@id ${good@id.name}\" needs not (good@id in bag) {\nbag += good@id\n@task\n}\n}"},
    {"option", 1, "if @bool {\nfor n@id in @list {\n\"O@id ${n@id}\" once {\n@main\n}\n}\n}"},
    {"option", 4, "\"O@id @words\" {\n@main\n}"},
    {"option", 1, "\"O@id @words\" once {\n@main\n}"},
    {"option", 1, "\"O@id @words\" as \"@letter\" {\n@task\n}"},
    {"option", 2, "\"O@id @words ${a}\" if @bool {\n@main\n}"},

    {"exit", 3, "jump @next"},
    {"exit", 2, "goto @next"},
    {"exit", 1, "if visits(@here) < 2 { jump @earlier }\njump @next"},
    {"exit", 2, "add_dialog \"go( on)?\" \"go\" go on\nswitch_dialog \"take\" on"},

    {"beat", 1, R"~(wait @ms; trace += "@letter")~"},
    {"int", 3, "@pure"},
    {"int", 1, "(@pure + random(0, 9))"},
    {"pure", 4, "@counter"},
    {"pure", 2, "@small"},
    {"pure", 2, "@local"},
    {"pure", 1, "length(trace)"},
    {"pure", 1, "visits(@earlier)"},
    {"pure", 2, "(@pure + @pure)", room},
    {"pure", 1, "(@pure - @pure)", room},
    {"pure", 1, "(@pure * @pure % 997)", room},
    {"pure", 1, "(@pure / @small)", room},
    {"pure", 1, "abs(min(@pure, -@counter))", room},
    {"pure", 1, "twice(@pure)", room},
    {"pure", 1, "int(level * @fraction)", room},
    {"pure", 1, "(if @bool then @pure else @pure)", room},
    {"pure", 1, "me.coins|stock[@good]|@good.price|length(bag)|sum(marks)|worth(bag)"},
    {"list", 1, "marks|marks|[@small, @counter % 3]|reverse(marks)"},
    {"good", 1, "Good.rope|Good.lamp|Good.salt"},
    {"risky", 2, "(100 / (@pure % 4 + a - a))"},
    {"risky", 1, "(9223372036854775805 + a + @pure % 5)"},
    {"risky", 1, R"~(int(if @bool then "12" else name))~"},
    {"float", 2, "level"},
    {"float", 2, "@fraction"},
    {"float", 2, "(@float * @float + @float)", room},
    {"float", 1, "(@float / 3 - @pure)", room},
    {"bool", 1, "lit"},
    {"bool", 1, "@good in bag|@small in marks|@good in me.likes"},
    {"bool", 1, R"~(tagged("@letter"))~"},
    {"bool", 1, "mood == Mood.glad"},
    {"bool", 3, "@counter % 2 == 0"},
    {"bool", 2, "@pure < @pure", room},
    {"bool", 1, "@float >= @float", room},
    {"bool", 1, "@string != name", room},
    {"bool", 1, "(@bool and not (@bool))", room},
    {"bool", 1, "(@bool or @bool)", room},
    {"string", 2, "name"},
    {"string", 1, R"~("@letter")~"},
    {"string", 1, "(@string + @string)", room},

    // A `|` separates equally likely choices.
    {"counter", 1, "a|b|c"},
    {"small", 1, "1|2|3"},
    {"fraction", 1, "0.1|0.25|0.3|0.7"},
    {"ms", 1, "0|1|50|100|100|150|200|333"},
    {"letter", 1, "p|q|r|s|t"},
    {"sprite", 1, "left|right"},
    {"color", 1, "#102030|#aa5500|#ffeecc"},
    {"ease", 1, "linear|in_out|bounce"},
    {"callback", 1, "none|noted"},
    {"speaker", 1, "||anna |you "},
    {"effect", 1, "shake \"left\" ms=80|flash ms=120|hold 60|shake_screen ms=64|clear|page|stop_music"},
    {"words", 1, "@word @word|@word @word @word|[b]@word[/b] @word"},
    {"word", 1, "tide|rope|lamp|gull|Fog|salt|late|ёлка|灯台|100%|?\?!|\\\"hush\\\"|it's"},
};

}  // namespace

std::span<const Production> productions() { return kProductions; }

std::string_view shared_pattern() {
    return R"~(enum Mood { glad, sour }
character anna "Anna" color="#e8a"
character you "${name}"
var a = 0
var b = 3
var c = -7
var level = 0.5
var lit = off
var mood = Mood.glad
var name = "Ada"
var trace = ""
table Good(name: text, price: int = 1) { rope "Rope"; lamp "[i]Lamp[/i]" 3; salt "Salt" 2 }
record Buyer(coins: int = 5, likes: set<Good> = [])
var marks = [2, 2]
var bag: set<Good> = []
var stock: map<Good, int> = [Good.lamp: 1]
var me = Buyer()
var friend: character = anna
func worth(goods: set<Good>) -> int {
let total = 0
for good in goods { total += good.price }
return total
}
action bargain(good: Good) -> int {
anna "L@idb ${good.name}"
return good.price + a
}
screen stall(best: Good) -> int {
label "${me.coins}"
button "Leave" { return best.price + a }
button "Lamp" { lit = not lit; anna "L@idc ${lit}" }
button "Best" { bag += best }
for good in bag { button good.name { bag -= good } }
}
screen hud(step: int) {
label "${a} ${bag}"
button "Tally" { a = (a + step) % 1000; "L@idd ${a}" }
}
extern func minigame(stake: int) -> int
extern command sparkle(count: int, ms: int = 100)
func twice(n: int) -> int = n * 2
func weather(wet: bool) -> text = if wet then "[i]wet[/i]" else "dry"
action work(amount: int) {
c += amount
@task
}
action tell(words: text) {
anna "${words}"
@task
}
action unmatched(line: string) { "L@id ${line}" }
action noted {
@task
}
on "ping" (strength: int) {
trace += "${strength}"
@task
})~";
}

std::string_view scene_pattern(bool last) {
    if (last) return "scene @here {\n\"L@id @words\"\n@main\nif @bool { ending \"good\" }\nending \"plain\"\n}";
    return R"~(scene @here {
var found = 0
on "ping" (strength: int) { found += strength }
action init { add_dialog "take (?<thing>.+)" "take" take off }
action first_come {
@main
}
action come {
"L@id @words ${found}"
@main
@exit
}
action take(thing: string) {
"L@idb ${thing}"
found += length(thing)
switch_dialog "take" off
}
action go { jump @next }
})~";
}

}  // namespace ssf::testing
