-> hall
== hall
- (outer)
- (inner)
{hall} {outer} {inner}
{inner < 3: -> inner}
* {CHOICE_COUNT() == 0} First
* {CHOICE_COUNT() == 0} Second
- (low)
- - (lower) {low} {lower}
{lower < 2: -> lower}
-> END
