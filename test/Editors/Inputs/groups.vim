" Prints the file type, and each run of text that has a syntax group.
let s:lines = ['filetype ' . &filetype]
for s:line in range(1, line('$'))
  let s:last = ''
  for s:column in range(1, col([s:line, '$']) - 1)
    let s:group = synIDattr(synID(s:line, s:column, 1), 'name')
    if s:group =~# '^\(tbInsert\|tbTransferLine\)$'
      let s:group = ''
    endif
    if s:group !=# '' && s:group !=# s:last
      call add(s:lines, s:group . ' ')
    endif
    if s:group !=# ''
      let s:lines[-1] .= getline(s:line)[s:column - 1]
    endif
    let s:last = s:group
  endfor
endfor
call writefile(s:lines, 'groups')
quitall!
