// The tokens of SSF. compiler/parse/lexer.cpp is a faster lexer for the same tokens, and a test holds it to this one.
// The build puts a token for each keyword of builtins.def before these (SsfTokens.g4.in).
lexer grammar SsfLexer;

// Made from the tokens below by the rules at the top of SsfParser.g4.
tokens { END, CALL_OPEN, INDEX_OPEN, DAMAGED, ELEMENT, NEEDS_CLAUSE, VIEW_VAR, RENAMED_TAG }

@members {
// How many `${` are open. An expression holds no braces, so the next `}` closes one.
int holes = 0;
}

// Joiners and the middle dot are part of ordinary words in Persian, Hindi and Catalan.
NAME: [\p{L}\p{Nl}_] [\p{L}\p{Nl}\p{Mn}\p{Mc}\p{Nd}\p{Pc}\u00B7\u200C\u200D]*;
INTEGER: [0-9]+;
DECIMAL: [0-9]+ '.' [0-9]+;

STRING: '"' TEXT '"';
RAW_STRING: 'r"' ~'"'* '"';
STRING_HEAD: '"' TEXT '${' { ++holes; };
STRING_MIDDLE: '}' { holes > 0 }? TEXT '${';
STRING_TAIL: '}' { holes > 0 }? TEXT '"' { --holes; };

fragment TEXT: (~["\\$] | ESCAPE | '$'+ (~["\\${] | ESCAPE))* '$'*;
fragment ESCAPE: '\\' .;

LBRACE: '{';
RBRACE: '}';
OPEN: '(';
CLOSE: ')';
LBRACKET: '[';
RBRACKET: ']';
COMMA: ',';
COLON: ':';
SEMICOLON: ';';
DOT: '.';
RANGE: '..';
ARROW: '->';
ASSIGN: '=';
ADD_ASSIGN: '+=';
SUBTRACT_ASSIGN: '-=';
MULTIPLY_ASSIGN: '*=';

// In the order of ast::BinaryOp.
EQUAL: '==';
NOT_EQUAL: '!=';
LESS: '<';
LESS_EQUAL: '<=';
GREATER: '>';
GREATER_EQUAL: '>=';
PLUS: '+';
MINUS: '-';
STAR: '*';
SLASH: '/';
PERCENT: '%';

LINE_BREAK: '\r\n' | [\r\n];
COMMENT: '//' ~[\r\n]* -> channel(HIDDEN);
BLANK: [\p{Zs}\t\f\u200B\u200E\u200F\u2060\uFEFF]+ -> skip;
UNKNOWN: .;
