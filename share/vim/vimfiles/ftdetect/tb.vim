" Scripts of tbc, and those .cfg files that hold transfer lines.

autocmd BufNewFile,BufRead *.tb setlocal filetype=tb
autocmd BufRead *.cfg
      \ if search('\c^\s*-\=\d\+[ \t(]\+[0-9( \t]*\(\a[0-9*[]\|N\>\)', 'cnw', 200)
      \ |   setlocal filetype=tb
      \ | endif
