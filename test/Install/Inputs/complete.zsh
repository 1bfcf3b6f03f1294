# complete.zsh FOLDER LINE: types the line and a tab into an interactive zsh, and
# prints what the line has become.
zmodload zsh/zpty
zpty shell timeout --foreground 120 zsh -fi
zpty -w shell "fpath=(${(q)1} \$fpath); autoload compinit; compinit -uD"
zpty -w shell 'show() { print -r "<$BUFFER>" END$((1 + 1)); exit }; zle -N show; bindkey "^T" show'
zpty -w shell 'echo READY$((1 + 1))'
zpty -r shell screen '*READY2*'
zpty -wn shell "$2"$'\t\C-T'
zpty -r shell screen '*END2*'
print -r -- ${screen##*<}
