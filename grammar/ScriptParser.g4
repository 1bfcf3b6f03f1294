// The syntax of a script; docs/language.md says what it means. The tokenizer
// puts one END after every statement, also before `}` and the end of the file.

parser grammar ScriptParser;

options { tokenVocab = ScriptLexer; }

file           : statement* EOF;
loneExpression : expression END EOF;
block          : LBRACE statement* RBRACE;
statement      : action END;

action
  : TRANSFER_LINE                                                # transferLine
  | ECHO_LINE                                                    # echo
  | 'import' expression                                          # importFile
  | ('param' | 'let') name '=' expression                        # constant
  | 'fn' name '(' (parameter (',' parameter)* ','?)? ')' block   # function
  | 'return' expression?                                         # returnValue
  | 'for' name 'in' expression block                             # loop
  | 'if' branch ('else' 'if' branch)* ('else' block)?            # choice
  | 'assert' condition=expression (',' message=expression)?      # assertion
  | 'test' expression settings? block                            # test
  | 'transfer' expression settings?                              # transfer
  | 'array' name ':' primary '[' expressions ']'
      ('in' memory=expression)? ('=' initial=expression)?        # array
  | 'link' name ('[' name (',' name)* ']')? '=' expression       # link
  | 'forall' binders ':' expressions store                       # forall
  | 'print' expressions                                          # print
  | 'expect' expression                                          # expect
  | layout                                                       # ofLayout
  | expressions store?                                           # plain
  ;

layout
  : 'kernel' name '(' (kernelParameter (',' kernelParameter)* ','?)? ')'
      block                                                      # kernel
  | ('in' | 'out') socket (',' socket)*                          # sockets
  | 'region' name '=' expression block?                          # region
  | 'geovar' name '=' value=expression ('on' tiles=expression)?  # geovar
  | 'code' expression settings?                                  # code
  | 'paint' from=expression '->' into=expression 'to' target 'wrap'?
      ('on' tiles=expression)? settings?                         # paint
  | 'terminal' declared=name '=' value=expression
      ('on' tiles=expression)? ('tag' label=name)?               # endPoint
  | 'transport' from=expression '->' into=expression settings?   # transport
  | 'run' tiles=expression ('on' grid=expression)? settings?     # run
  ;

kernelParameter : 'const'? name ('=' expression)?;
socket          : name ('[' expression ']')?;
target          : '(' expression ',' expression ')' | expression;

parameter : name ('=' expression)?;
branch    : expression block;
store     : '=' value=expression ('on' executor=expression)? settings?;
settings  : 'with' setting (',' setting)*;
setting   : name '=' expression;
binders   : binder (',' binder)*;
binder    : name ('in' expression)?;
filter    : 'if' expression;

expressions : expression (',' expression)*;

// From the tightest to the loosest.
expression
  : primary                                                      # atom
  | expression '.' name                                          # member
  | expression '[' expressions ']'                               # subscript
  | expression '(' (binders filter? ':' expression | arguments)? ')'
                                                                 # call
  | op=('-' | '+' | '!' | '~') expression                        # unary
  | expression op=('*' | '/' | '%') expression                   # binary
  | expression op=('+' | '-') expression                         # binary
  | expression op=('<<' | '>>') expression                       # binary
  | expression op=('..' | '..<') expression                      # binary
  | expression op=('<' | '<=' | '>' | '>=') expression           # binary
  | expression op=('==' | '!=') expression                       # binary
  | expression op='&' expression                                 # binary
  | expression op='^' expression                                 # binary
  | expression op='|' expression                                 # binary
  | expression op='&&' expression                                # binary
  | expression op='||' expression                                # binary
  | <assoc=right> expression '?' expression ':' expression       # conditional
  ;

arguments : argument (',' argument)* ','?;
argument  : (name '=')? expression;

primary
  : '@'? name | NUMBER | 'true' | 'false' | 'null'
  | QUOTE piece* UNQUOTE
  | '(' expression ')'
  | '[' (expression (',' expression)* ','?)? ']'
  ;

piece : TEXT | ESCAPE | INSERT_BEGIN expression INSERT_END;
name  : NAME | 'const' | 'on' | 'tag' | 'to' | 'wrap';
