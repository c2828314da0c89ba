// How many are left.
VAR barrels = 4
Included first.
== init
The cellar.
-> END
