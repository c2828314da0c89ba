// What lookahead_test.cpp must catch.
grammar ThreeTokens;

file: (two | three | alike)* EOF;

two: 'a' 'b' | 'a' 'c';

three: 'd' 'e' 'f' | 'd' 'e' 'g';

alike: 'h' ('i' | other) 'j' 'k';

other: 'i';
