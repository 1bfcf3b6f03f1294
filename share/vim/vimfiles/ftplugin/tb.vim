" Comments, imports and :make for scripts of tbc.

if exists('b:did_ftplugin')
  finish
endif
let b:did_ftplugin = 1

setlocal comments=:##,:# commentstring=#\ %s suffixesadd=.tb
compiler tbc

let b:undo_ftplugin = 'setlocal comments< commentstring< suffixesadd< makeprg< errorformat<'
