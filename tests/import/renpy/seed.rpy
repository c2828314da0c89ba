# A little of everything, for the fuzzer to start from.
define e = Character("Eve", color="#c8f", what_italic=True)
define n = Character(None, kind=nvl)
define fare = 3
default score = None
default asked = set()
default persistent.wins = 0
image sky = "#123"

init python:
    class Item:
        def __init__(self, name, price: int = 1):
            self.name = name
            self.price = price
        def mark_up(self, n): self.price += n

    def worth(items, **kwargs):
        total = 0
        for i, item in enumerate(items):
            total += item.price % (i + 1)
        return total

default bag = [Item("rope", price=fare)]

label start:
    scene sky with dissolve
    e "{b}One{w} two{/b} [score] %(fare)s {size=+4}[bag[0].name!c]{nw}"
    n """
    First.

    Second.
    """
    menu topics:
        set asked
        e "Well?"
        "Rain" if score is None or 1 < fare <= 4:
            $ score = worth(bag); persistent.wins += 1
            jump topics
        "Go":
            call errand(2) from _call_errand
    while score < 2:
        label .inside:
        $ score += renpy.random.randint(1, 2)
    $ name = renpy.input("Name?", length=5).strip() or "%02d" % fare
    python:
        prices = {"a": [1.5, -2], "b": []}
        dear = [f"{item.name}!" for item in bag if item.price > 1]
    call expression "err" + "and"
    pause 0.5
    return

label errand(count=1):
    if count == 1:
        "Guard" "[count]."
    elif not count:
        extend "None."
    return count

translate french strings:
    old "Go"
    new "Va"
