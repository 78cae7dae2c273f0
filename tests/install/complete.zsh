# usage: zsh -f complete.zsh FOLDER LINE
# Types LINE at a zsh that finds completions in FOLDER, and prints what it then lists.
zmodload zsh/zpty
zpty shell env TERM=dumb COMPLETIONS=$1 zsh -f -i
zpty -w shell 'fpath=($COMPLETIONS $fpath); autoload compinit; compinit -u -D; LISTMAX=999; COLUMNS=200 LINES=200'
zpty -w shell 'list() { zle list-choices; zle -R; print "\nlis"ted; exit }; zle -N list; bindkey ^X list; print rea""dy'
zpty -r shell shown '*ready*'
zpty -w -n shell "$2"$'\C-X'
zpty -r shell shown '*listed*'
print -r -- $shown
