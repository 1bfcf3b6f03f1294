" :make checks the current file with tbc, and passes its arguments on.

if exists('current_compiler')
  finish
endif
let current_compiler = 'tbc'

let s:cpoptions = &cpoptions
set cpoptions&vim

CompilerSet makeprg=tbc\ --check\ --diagnostic-columns=byte\ $*\ --\ %:S

" The source lines under a message go first, since they could hold anything.
CompilerSet errorformat=
      \%-G%*[\ 0-9]\|%.%#,
      \%f:%l:%c:\ %trror:\ %m,
      \%f:%l:%c:\ %tarning:\ %m,
      \%f:%l:%c:\ %tote:\ %m,
      \tbc:\ %trror:\ %m

let &cpoptions = s:cpoptions
unlet s:cpoptions
