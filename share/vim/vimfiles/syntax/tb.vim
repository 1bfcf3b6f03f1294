" The scripts and transfer lines of tbc.

if exists('b:current_syntax')
  finish
endif

syntax keyword tbDeclaration array fn geovar in kernel let out param region terminal test
syntax keyword tbStatement assert code expect link paint print return run transfer
syntax keyword tbStatement transport with
syntax keyword tbConditional if else
syntax keyword tbRepeat for forall
syntax keyword tbInclude import
syntax keyword tbBoolean true false
syntax keyword tbNull null
syntax keyword tbType i8 i16 i32 i64 u8 u16 u32 u64 f16 bf16 f32 f64

" Outside their clauses these are ordinary names.
syntax match tbClause /\<\%(const\|on\|tag\|to\)\>\ze\%(\s\+\%(\h\|"\)\|\s*(\)/
syntax match tbClause /[[:alnum:]_)\]]\@1<=\s\+\zswrap\>/

syntax match tbGeovar /@\h\w*/
syntax match tbNumber /\<\d\+\%(\.\d\+\)\=\%([eE][+-]\=\d\+\)\=\w*\%(B\@1<=\/s\>\)\=/
syntax match tbArrow /->/

syntax region tbString start=/"/ end=/"\|$/ contains=tbEscape,tbInsert
syntax match tbEscape /\\[\\"{}nt]/ contained
syntax region tbInsert matchgroup=tbEscape start=/{/ end=/}\|$/ contained
      \ contains=@tbExpression
syntax cluster tbExpression
      \ contains=tbBoolean,tbNull,tbType,tbGeovar,tbNumber,tbString

" The line of a long list may start with a number too, but names no device.
syntax match tbTransferLine
      \ /^\s*-\=\d\+[ \t(][0-9( \t]*\%(\a[0-9*[]\|[Nn]\>\)[^#]*/
      \ contains=tbNumber,tbArrow,tbDevice
syntax match tbDevice /\w\@1<!\a\%(\w\|[*.]\|\[[^]]*\]\)*/ contained

syntax keyword tbTodo TODO FIXME contained
syntax match tbComment /#.*/ contains=tbTodo,@Spell
syntax match tbEcho /^##.*/ contains=@Spell

highlight default link tbDeclaration Keyword
highlight default link tbStatement Statement
highlight default link tbClause Keyword
highlight default link tbConditional Conditional
highlight default link tbRepeat Repeat
highlight default link tbInclude Include
highlight default link tbBoolean Boolean
highlight default link tbNull Constant
highlight default link tbType Type
highlight default link tbGeovar Identifier
highlight default link tbDevice Identifier
highlight default link tbNumber Number
highlight default link tbArrow Operator
highlight default link tbString String
highlight default link tbEscape Special
highlight default link tbTodo Todo
highlight default link tbComment Comment
highlight default link tbEcho SpecialComment

let b:current_syntax = 'tb'
