VAR next = -> inn
-> bell(2) -> bell(3) -> market
== bell(times)
It rings {times} times.
->->
== market
<- stall("eel")
<- stall("pear")
{market == 1:
    * [Haggle] -> haggle -> market
}
There are {CHOICE_COUNT()} ways.
+ [Leave] -> next("late")
== stall(food)
+ [Buy {food}] The {food} is good. -> DONE
+ [Smell {food}] -> sniff(food) -> market
== sniff(food)
- (again) Sniff, {food}.
{again % 2: -> again}
->->
== haggle
* Push
    ->-> inn("poor")
* Yield
- ->->
== inn(how)
The inn, {how}; {READ_COUNT(next)} {next == -> inn}.
-> END
