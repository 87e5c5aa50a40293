// Not yargs' own scripts: they pass the candidates through `compgen -W`, which would run `$(…)` in a server's name.
import { completableNames, type Context } from '@mcpctl/commands';
import type { Environment } from '@mcpctl/core';
import { optionsOf, type Commands } from './command.ts';
import { oneOf } from './flag-values.ts';
import { readFlag } from './parse-words.ts';
import { splitAtCommand } from './split-at-command.ts';

const SHELLS = ['bash', 'zsh'] as const;
const SCRIPTS = {
  bash: [
    '_mcpctl() {',
    '  local words line=${COMP_LINE:0:COMP_POINT} candidate',
    '  if [[ -n $line ]]; then',
    '    read -ra words <<< "$line"',
    '    [[ $line == *" " ]] && words+=("")',
    '  else',
    '    words=("${COMP_WORDS[@]:0:COMP_CWORD+1}")',
    '  fi',
    '  local current=${words[${#words[@]}-1]}',
    '  COMPREPLY=()',
    '  # bash breaks words at the colons of plugin:NAME:SERVER, and replaces only the last part.',
    '  while IFS= read -r candidate; do',
    '    COMPREPLY+=("${candidate#"${current%"${current##*:}"}"}")',
    '  done < <(mcpctl completion -- "${words[@]:1}" 2>/dev/null)',
    '}',
    'complete -o default -F _mcpctl mcpctl',
  ],
  zsh: [
    '_mcpctl() {',
    '  local -a candidates',
    '  candidates=(${(f)"$(mcpctl completion -- "${(@)words[2,CURRENT]}" 2>/dev/null)"})',
    '  if (( $#candidates )); then compadd -- $candidates; else _files; fi',
    '}',
    'compdef _mcpctl mcpctl',
  ],
};
const FLAG_VALUES: Readonly<Record<string, readonly string[]>> = {
  scope: ['local', 'project', 'user'],
  transport: ['stdio', 'http', 'sse'],
};

export function completionScript(shell: string | undefined, env: Environment): string[] {
  return SCRIPTS[oneOf('completion', shell, SHELLS) ?? (env.SHELL?.endsWith('zsh') ? 'zsh' : 'bash')];
}

/** What may stand in place of the last word, which is the one being typed. */
export async function completions(context: Context, commands: Commands, typed: readonly string[]): Promise<string[]> {
  const current = typed.at(-1) ?? '';
  const all = await candidates(context, commands, typed.slice(0, -1), current);
  return all.filter((candidate) => candidate.startsWith(current));
}

async function candidates(
  context: Context,
  commands: Commands,
  before: readonly string[],
  current: string,
): Promise<readonly string[]> {
  const { name, words } = splitAtCommand(before);
  const command = commands[name ?? ''];
  if (command?.passesThrough || words.includes('--')) return [];
  const options = optionsOf(command);
  const { name: flag = '', attached } = readFlag(before.at(-1) ?? '', options) ?? {};
  if (attached === undefined && (options[flag]?.takes ?? 'nothing') !== 'nothing') return FLAG_VALUES[flag] ?? [];
  if (current.startsWith('-')) return Object.keys(options).map((option) => `--${option}`);
  if (name === undefined || name === 'help') return Object.keys(commands);
  if (name === 'completion') return SHELLS;
  return command?.completes
    ? (await completableNames(context, command.completes)).filter((each) => !words.includes(each))
    : [];
}
