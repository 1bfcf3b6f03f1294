" Jumps to each entry that :make has found, and prints what is under the cursor.
let s:lines = []
for s:index in range(len(getqflist()))
  let s:entry = getqflist()[s:index]
  if s:entry.valid && s:entry.lnum > 0
    execute 'silent cc' s:index + 1
    let s:rest = matchstr(getline('.')[col('.') - 1 :], '^\w*')
    call add(s:lines, printf('%s line %d at %s; type "%s"', @%, line('.'), s:rest, s:entry.type))
  elseif s:entry.valid
    call add(s:lines, printf('nowhere: %s; type "%s"', s:entry.text, s:entry.type))
  endif
endfor
call writefile(s:lines, 'visited')
quitall!
