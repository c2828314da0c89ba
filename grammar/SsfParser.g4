// The syntax of SSF. Where two alternatives fit the next two tokens, the first is taken.
// tests/unit/lookahead lists each place where that is meant, and fails on any other.
//
// Between the lexer and these rules, compiler/parse/layout.cpp settles what lines and spacing mean:
//  - END stands for a run of line breaks and `;`, and is added before `}`, `else` and the end of the file.
//    There is none inside ( ), [ ] or ${ }, next to a `{`, after `else`, or between `}` and `else`.
//  - A `(` that touches the word before it is CALL_OPEN. A `[` that touches a word, a `)` or a `]` is INDEX_OPEN.
//  - A keyword next to a `.`, or before `=`, `+=`, `-=` or `*=`, is a NAME.
//  - `kept` is a NAME unless `var` follows. `tag` is RENAMED_TAG where a whole `renamedTag` stands.
//  - `for`, `match`, `continue`, `pass`, `record`, `table` and `from` are NAMEs outside their full shape (shapes.cpp).
//    So are `screen` and `style`.
//  - Among a screen's elements, a NAME that starts a statement is ELEMENT, its `needs` is NEEDS_CLAUSE, and `var` is
//    VIEW_VAR.
//  - DAMAGED is a literal whose mistake has been reported.
parser grammar SsfParser;

options { tokenVocab = SsfTokens; }

// `word`, `plainKeyword` and `blockKeyword`, which the build makes from builtins.def.
import SsfKeywords;

file: (END | topLevel)* EOF;

topLevel: asScene=scene | asCommand=command | asDeclaration=declaration | asTag=renamedTag;

// Declarations

scene: 'scene' name=declared old=oldNames? body=sceneBody;

sceneBody: '{' (END | declarations+=declaration | statements+=statement)* '}';

declaration
    : asVariable=variable
    | asEnum=enumeration
    | asRecord=record
    | asTable=table
    | asCharacter=character
    | asAction=action
    | asHandler=handler
    | asFunc=func
    | asScreen=screen
    | asStyle=style
    | asExtern=external
    ;

variable
    : (('persistent' | 'kept')? 'var' | 'const') name=declared old=oldNames? (':' type=typeName)? '=' value=expression END
    ;

oldNames: 'was' names+=word (',' names+=word)*;

enumeration: 'enum' name=declared '{' (members+=member (',' END? | END))* '}';

member: name=word ('was' old+=word)*;

record: 'record' name=declared signature=parameters END;

table: 'table' name=declared signature=parameters? ('from' sheet=STRING END | body=tableBody);

tableBody: '{' (END | rows+=row)* '}';

row: name=word ('was' old+=word)* arguments+=argument* END;

renamedTag: RENAMED_TAG name=STRING 'was' old+=STRING (',' old+=STRING)* END;

character: 'character' name=declared shown=atom arguments+=argument* (body=block | END);

action: 'action' name=declared old=oldNames? signature=parameters? ('->' result=typeName)? body=block;

screen: 'screen' name=declared old=oldNames? signature=parameters? ('->' result=typeName)? body=block;

style: 'style' name=declared body=block;

handler: 'on' (message=STRING | event=NAME) signature=parameters? body=block;

func: 'func' name=declared signature=parameters '->' result=typeName ('=' value=expression END | body=block);

external
    : 'extern' 'command' name=declared signature=parameters traits+=word* END
    | 'extern' 'func' name=declared signature=parameters '->' result=typeName traits+=word*
      ('=' samples+=expression (',' samples+=expression)*)? END
    ;

// Only the standard library may use this.
command: 'command' name=declared signature=parameters ('->' result=typeName)? traits+=word* END;

parameters: (OPEN | CALL_OPEN) (list+=parameter (',' list+=parameter)* ','?)? ')';

parameter: name=word ('was' old+=word)* ':' type=typeName ('=' fallback=expression)?;

typeName: name=word ('<' arguments+=typeName (',' arguments+=typeName)* '>')?;

declared: END? word;

// Statements

block: '{' (END | statements+=statement)* '}';

statement
    : asRun=run
    | asNarration=narration
    | asOperator=slOperator
    | asBuiltin=builtin
    | asLet=let
    | asIf=ifChain
    | asWhile=whileLoop
    | asFor=forLoop
    | asMatch=matching
    | asChoice=choice
    | asTag=renamedTag
    | asElement=element
    ;

element: ELEMENT arguments+=argument* (NEEDS_CLAUSE condition=expression)? (body=block | END);

// An assignment, or an action, a command or a character's line.
run
    : (NAME | 'command' | 'was' | 'once' | 'as' | 'otherwise' | 'timeout' | 'then' | 'in' | 'needs')
      ('.' inner=NAME)? suffixes+=suffix*
      (op=('=' | '+=' | '-=' | '*=') value=expression | arguments+=argument*) END
    ;

narration: words=string arguments+=argument* END;

// These take a fixed number of operands, so they need no END and may break across lines.
slOperator
    : 'stop_all'
    | ('set_text' | 'tag' | 'goto' | 'call') operands+=operand
    | 'set_background' operands+=operand named+=namedArgument*
    | ('load_image' | 'load_audio' | 'play' | 'switch_dialog' | 'call_extern' | 'counter_set' | 'counter_add')
      operands+=operand operands+=operand
    | 'show' operands+=operand operands+=operand operands+=operand
    | 'add_dialog' operands+=operand operands+=operand operands+=operand operands+=operand named+=namedArgument*
    | 'animate' operands+=operand operands+=operand operands+=operand operands+=operand operands+=operand
      operands+=operand
    | 'show_motion' operands+=operand operands+=operand operands+=operand operands+=operand operands+=operand
      operands+=operand operands+=operand operands+=operand operands+=operand
    | ('if_tag' | 'if_tag_n') operands+=operand ways=branches
    | 'if_counter' operands+=operand operands+=operand operands+=operand ways=branches
    ;

operand: END? value=atom;

branches: END? ifTrue=branch (END? 'else' ifFalse=branch)?;

branch: asBlock=block | asStatement=statement;

builtin
    : plainKeyword arguments+=argument* END
    | blockKeyword arguments+=argument* body=block
    | 'fork' forked=branch
    | 'return' result=expression? END
    ;

let: ('let' | VIEW_VAR) name=word (':' type=typeName)? '=' value=expression END;

ifChain
    : 'if' conditions+=expression bodies+=block
      ('else' 'if' conditions+=expression bodies+=block)*
      ('else' elseBody=block)?
    ;

whileLoop: 'while' condition=expression body=block;

forLoop: 'for' head=loopHead body=block;

loopHead: first=word (',' second=word)? 'in' over=expression;

matching: 'match' subject=expression body=matchBody;

matchBody: '{' (END | arms+=matchArm)* '}';

matchArm: 'else' body=block | values+=expression (',' END? values+=expression)* body=block;

choice: 'choice' arguments+=argument* body=choiceBody;

choiceBody: '{' (END | arms+=arm)* '}';

arm
    : 'otherwise' body=block
    | 'timeout' time=atom body=block
    | 'for' head=loopHead groups+=choiceBody
    | 'if' conditions+=expression groups+=choiceBody
      ('else' 'if' conditions+=expression groups+=choiceBody)*
      ('else' groups+=choiceBody)?
    | label=atom modifiers+=modifier* body=block
    ;

modifier: 'once' | 'as' value=atom | NAME ('=' value=atom)? | ('if' | 'needs') condition=expression;

argument: (label=NAME '=')? value=atom;

namedArgument: NAME '=' value=atom;

// Expressions, loosest first

expression
    : 'if' condition=expression 'then' ifTrue=expression END? 'else' ifFalse=expression
    | terms+=conjunction (ops+='or' terms+=conjunction)*
    ;

conjunction: terms+=negation (ops+='and' terms+=negation)*;

negation: ops+='not'* term=comparison;

comparison: terms+=range (ops+=('==' | '!=' | '<' | '<=' | '>' | '>=' | 'in') terms+=range)?;

range: terms+=sum (ops+='..' terms+=sum)?;

sum: terms+=product (ops+=('+' | '-') terms+=product)*;

product: terms+=unary (ops+=('*' | '/' | '%') terms+=unary)*;

// The minus sign of a number belongs to its atom.
unary: (ops+='-')*? term=atom;

atom
    : asString=string
    | '-'? number=(INTEGER | DECIMAL)
    | (asReference=reference | (OPEN | CALL_OPEN) grouped=expression ')' | asList=listLiteral) suffixes+=suffix*
    ;

suffix: INDEX_OPEN index=expression ']' | '.' field=NAME;

listLiteral: ('[' | INDEX_OPEN) (items+=item (',' items+=item)* ','?)? ']';

item: first=expression (':' second=expression)?;

// `on`, `off`, `true`, `false` and `none` are literals wherever a value can stand.
reference: word ('.' inner=NAME)? (call=CALL_OPEN (arguments+=callArgument (',' arguments+=callArgument)* ','?)? ')')?;

callArgument: (label=NAME '=')? value=expression;

string
    : STRING
    | RAW_STRING
    | DAMAGED
    | STRING_HEAD holes+=hole (STRING_MIDDLE holes+=hole)* STRING_TAIL
    ;

// Only here may an `if` go without its `else`.
hole: 'if' condition=expression 'then' ifTrue=expression (END? 'else' ifFalse=expression)? | value=expression;
