INCLUDE parts/cellar.ink
VAR choice = 1
VAR ink_held = 2
VAR 2nd = "мир"
-> scene
== scene
~ temp match = choice + ink_held
- (come) {match} {2nd} {max(match)}
{come < 2: -> come}
-> init
== function max(text)
~ return text * barrels
