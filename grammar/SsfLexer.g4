// The tokens of SSF. compiler/parse/lexer.cpp is a faster lexer for the same tokens, and a test holds it to this one.
lexer grammar SsfLexer;

// Made from the tokens below by the rules at the top of SsfParser.g4.
tokens { END, CALL_OPEN, DAMAGED }

@members {
// How many `${` are open. An expression holds no braces, so the next `}` closes one.
int holes = 0;
}

// Statement keywords, in the order of ast::Keyword.
LOAD_IMAGE: 'load_image';
LOAD_AUDIO: 'load_audio';
SET_TEXT: 'set_text';
SET_BACKGROUND: 'set_background';
PLAY: 'play';
STOP_ALL: 'stop_all';
SHOW: 'show';
TAG: 'tag';
IF_TAG: 'if_tag';
IF_TAG_N: 'if_tag_n';
ADD_DIALOG: 'add_dialog';
SWITCH_DIALOG: 'switch_dialog';
GOTO: 'goto';
CALL: 'call';
CALL_EXTERN: 'call_extern';
COUNTER_SET: 'counter_set';
COUNTER_ADD: 'counter_add';
IF_COUNTER: 'if_counter';
SHOW_MOTION: 'show_motion';
ANIMATE: 'animate';
EXTEND: 'extend';
PAUSE: 'pause';
ASK: 'ask';
JUMP: 'jump';
ENDING: 'ending';
SEND: 'send';
UNTAG: 'untag';
JOIN: 'join';
KILL: 'kill';
WAIT: 'wait';
BREAK: 'break';
RETURN: 'return';
FORK: 'fork';
SPAWN: 'spawn';
WITH: 'with';

LET: 'let';
IF: 'if';
WHILE: 'while';
CHOICE: 'choice';

SCENE: 'scene';
ACTION: 'action';
VAR: 'var';
PERSISTENT: 'persistent';
CONST: 'const';
ENUM: 'enum';
FUNC: 'func';
CHARACTER: 'character';
EXTERN: 'extern';
ON: 'on';

ELSE: 'else';
THEN: 'then';
OR: 'or';
AND: 'and';
NOT: 'not';
OFF: 'off';
TRUE_WORD: 'true';
FALSE_WORD: 'false';
NONE: 'none';
COMMAND: 'command';
WAS: 'was';
ONCE: 'once';
AS: 'as';
OTHERWISE: 'otherwise';
TIMEOUT: 'timeout';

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
COMMA: ',';
COLON: ':';
SEMICOLON: ';';
DOT: '.';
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
