// Not yargs' own scripts: they pass the candidates through `compgen -W`, which would run `$(…)` in a server's name.
import type { Environment } from '@mcpctl/core';
import { oneOf } from '../define/options.ts';
import { SHELLS } from './shells.ts';

/** Each asks `mcpctl completion -- WORDS`, and offers files if there is no answer. */
const SCRIPTS = {
  bash: [
    '_mcpctl() {',
    '  local words line=${COMP_LINE:0:COMP_POINT} candidate',
    '  if [[ -n $line ]]; then',
    '    # Without -r, so that an escaped space stays within its word.',
    '    read -a words <<< "$line"',
    '    [[ $line == *[^\\\\]" " ]] && words+=("")',
    '  else',
    '    words=("${COMP_WORDS[@]:0:COMP_CWORD+1}")',
    '  fi',
    '  local current=${words[${#words[@]}-1]}',
    '  COMPREPLY=()',
    '  # bash breaks plugin:NAME:SERVER and --flag=value into parts, and replaces only the last.',
    '  while IFS= read -r candidate; do',
    '    COMPREPLY+=("${candidate#"${current%"${current##*[:=]}"}"}")',
    '  done < <(mcpctl completion -- "${words[@]:1}" 2>/dev/null)',
    '}',
    'complete -o default -F _mcpctl mcpctl',
  ],
  zsh: [
    '_mcpctl() {',
    '  local -a candidates',
    '  candidates=(${(f)"$(mcpctl completion -- "${(@Q)words[2,CURRENT]}" 2>/dev/null)"})',
    '  if (( $#candidates )); then compadd -- $candidates; else _files; fi',
    '}',
    'compdef _mcpctl mcpctl',
  ],
  fish: [
    'function __mcpctl_complete',
    '    set -l words (commandline -opc)',
    '    set -l current (commandline -ct)',
    '    set -l candidates (mcpctl completion -- $words[2..-1] "$current" 2>/dev/null)',
    '    if set -q candidates[1]',
    "        printf '%s\\n' $candidates",
    '    else',
    '        __fish_complete_path "$current"',
    '    end',
    'end',
    "complete -c mcpctl -f -a '(__mcpctl_complete)'",
  ],
};

export function completionScript(shell: string | undefined, env: Environment): string[] {
  const usual = SHELLS.find((each) => env.SHELL?.endsWith(each)) ?? 'bash';
  return SCRIPTS[oneOf('completion', shell ?? usual, SHELLS)];
}
