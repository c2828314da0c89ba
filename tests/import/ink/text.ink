VAR name = "Ida"
VAR gap = ""
VAR wet = true
# title: Text
Costs $\{5\} \\ "each" [b]way[/b], ${name}.
Two   spaces {gap} close {wet:up|down} {not wet:never} here.
{not wet:Not a line.}
He nods. <>
Then he speaks
{wet:
    <>, softly
}
<>.
We ran -> on
= on
home. # breathless
{greet(name)} and {greet("Bram")}!
~ greet("alone")
- (loop)
{first|second|last} {&tick|tock} {!once} {{wet:a|b}|c}
{stopping:
- One.
- -> after
}
-> loop
- (after)
* The {&left|right} [{greet("you")}] door
- -> DONE
== function greet(who)
Hello,
<> {who}
