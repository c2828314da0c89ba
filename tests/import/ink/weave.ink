// Choices, gathers and labels.
The ferry is late.
- (top)
* (ask) "How long[?"]," I ask. -> top
* {ask} [Wait] I wait.
    * * Sit[] down.
        - - - (sat) The bench is wet.
    * * [Stand]
    - - Time passes. {sat: I am damp.|I am dry.}
+ {top < 4} Pace -> top
* -> gone
- The ferry comes after {top} looks.
* [Board] -> deck.rail
* {not ask} Stay

== deck ==
= stairs
Up the stairs.
-> rail
= rail
The rail, {deck} {stairs} {rail}.
+ {rail < 3} [Again] -> stairs
* (lean) Lean[.] over.
    {lean < 2: -> lean}
    -> gone
== gone
Gone after {TURNS()} turns, {TURNS_SINCE(-> top)} since the top.
-> END
