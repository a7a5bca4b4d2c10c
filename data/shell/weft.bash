# Completion for weft and weft-cli. It asks the program itself, so it knows every command and option.
_weft() {
  local current=${COMP_WORDS[COMP_CWORD]} call=("$1") words

  if [[ $1 == *weft-cli && $COMP_CWORD -eq 1 ]]; then
    words="--help --version $("$1" --help | sed -nE 's/^  ([a-z-]+) .*/\1/p')"
  elif [[ $current == -* ]]; then
    [[ $1 == *weft-cli ]] && call+=("${COMP_WORDS[1]}")
    words=$("${call[@]}" --help 2>/dev/null | sed -nE 's/^  (-., )?(--[a-z0-9-]+).*/\2/p')
  fi

  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _weft weft weft-cli
