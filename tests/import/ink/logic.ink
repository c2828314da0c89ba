CONST FARE = 3
VAR coins = 10
VAR weight = 1
VAR count = 0
~ pay(coins, FARE)
~ weight = weight * 1.5
{coins} {weight} {7 / 2} {7 mod 4} {10 - 2 - 3} {2 * 7 / 2} {true + 1} {1 == 1} {"ab" ? "b"} {"5" == 5}
{count + bump() + count} {false and bump()} {count}
{factorial(5)} {MIN(2, 3)} {FLOOR(2.5)} {INT(2.5)} {POW(2, 3)}
~ temp left = 1
~ temp right = 2
{swap(left, right)} {left} {right}
{coins:
- 1: One.
- 7: Seven.
- else: Some.
}
{
- bump() == 1: Early.
- bump() == 4: Fourth.
}
== function pay(ref purse, amount)
~ purse -= amount
== function bump
~ count++
~ return count
== function factorial(n)
{n <= 1:
    ~ return 1
}
~ return n * factorial(n - 1)
== function swap(ref a, ref b)
~ temp old = a
~ a = b
~ b = old
~ return a + b
