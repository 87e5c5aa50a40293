// The little that the gate must know of `claude`'s command line. All else passes through unread.
import { OPTIONAL_SOURCES, UserError, type OptionalSource } from '@mcpctl/core';

/** Behind a `--settings`, `claude` would take these for a prompt. */
const STARTS_NOTHING = /^(?:daemon|kill|logs|rm|stop)$/;
const RESUMES_SESSION = /^(?:attach|respawn)$/;
const REMOTE_CONTROL = /^(?:remote-control|rc|remote|sync|bridge)$/;
const MANAGES_ITSELF = /^(?:auth|auto-mode|doctor|install|plugins?|purge|setup-token|update|upgrade)$/;
const ONLY_PRINTS = /^(?:--help|--version|-[hv])$/;
const UNATTENDED_FLAGS = /^(?:--print|--json|--(?:in|out)put-format(?:=.*)?|-c?[phv]c?|--help|--version)$/s;
const TAKES_NO_VALUE = /^(?:-[cp]+|--(?:print|continue|verbose|bg|background|dangerously-skip-permissions))$/;
const WORKTREE = /^(?:-[cp]*w|--worktree(?:=|$))(.*)$/s;

/**
 * - `session`: Claude Code may start servers.
 * - `listing`: `claude mcp …`, which starts only approved ones.
 * - `upkeep`: another subcommand, which gets the blocks in case, but no review, notice or hook.
 * - `resumed-session`: `attach` and `respawn`, whose session may be in another folder.
 * - `no-servers`: it passes untouched.
 */
export type Use = 'session' | 'listing' | 'upkeep' | 'resumed-session' | 'no-servers';

export interface ClaudeArguments {
  readonly use: Use;
  /** The last `--settings`. */
  readonly settings?: string;
  readonly withoutSettings: readonly string[];
  readonly takesSettings: boolean;
  readonly takesFlags: boolean;
  readonly readsLocalSettings: boolean;
  /** A program is at the other end, or a review would be in the way. */
  readonly isUnattended: boolean;
  /** The session goes on after the command has ended. */
  readonly outlivesCommand: boolean;
  /** The value of `--worktree`, which may be empty. */
  readonly worktree?: string;
}

export function readClaudeArguments(words: readonly string[]): ClaudeArguments {
  const { settings, flags, tail } = takeSettings(words);
  const [first = '', second = ''] = words;
  const has = (pattern: RegExp): boolean => flags.some((word) => pattern.test(word));
  const isRemoteControl = REMOTE_CONTROL.test(first);
  const isJustAsking = ONLY_PRINTS.test(isRemoteControl ? second : first) && words.length === (isRemoteControl ? 2 : 1);
  const sources = valuesOf(flags, /^--setting-sources(?:=|$)(.*)$/s);
  const takesFlags = !isRemoteControl && !RESUMES_SESSION.test(first);
  return {
    use: isJustAsking || STARTS_NOTHING.test(first) ? 'no-servers' : useOf(first, flags),
    settings,
    withoutSettings: [...flags, ...tail],
    takesSettings: takesFlags && !has(/^--initialize-fields(?:=|$)/),
    takesFlags,
    readsLocalSettings: sources.every((list) => list.split(',').some((source) => source.trim() === 'local')),
    isUnattended: has(UNATTENDED_FLAGS),
    outlivesCommand: has(/^(?:--bg|--background|agents)$/),
    worktree: valuesOf(flags, WORKTREE).at(-1),
  };
}

/** The value of `--setting-sources`. */
export function parseSources(list: string): OptionalSource[] {
  const words = list === '' ? [] : list.split(',').map((word) => word.trim());
  return words.map((word) => {
    const source = OPTIONAL_SOURCES.find((each) => each === word);
    if (!source) throw new UserError(`--setting-sources takes ${OPTIONAL_SOURCES.join(', ')}, but got "${word}".`);
    return source;
  });
}

function useOf(first: string, flags: readonly string[]): Use {
  if (RESUMES_SESSION.test(first)) return 'resumed-session';
  // Only where it is certain: behind a flag that we do not know, the word may be that flag's value.
  const [command = ''] = flags.filter(
    (word, index) => !/^--setting-sources(?:=|$)/.test(word) && flags[index - 1] !== '--setting-sources',
  );
  if (command === 'mcp') return 'listing';
  return MANAGES_ITSELF.test(command) ? 'upkeep' : 'session';
}

/**
 * Only the last `--settings` counts, so none may be left where Claude Code could read it as a flag. A `--` ends the
 * flags only if it is not itself a value, and after a flag that we do not know it may be one.
 */
function takeSettings(words: readonly string[]): { settings?: string; flags: string[]; tail: string[] } {
  const flags: string[] = [];
  let settings: string | undefined;
  for (let index = 0; index < words.length; index++) {
    const [word = '', previous = ''] = [words[index], flags.at(-1)];
    const mayBeValue = /^-[^=]+$/.test(previous) && !TAKES_NO_VALUE.test(previous);
    if (word === '--' && !mayBeValue) return { settings, flags, tail: words.slice(index) };
    if (word.startsWith('--settings=')) settings = word.slice('--settings='.length);
    else if (word !== '--settings') flags.push(word);
    else if ((settings = words[++index]) === undefined) throw new UserError('--settings needs a value.');
  }
  return { settings, flags, tail: [] };
}

/** Each value of a flag: the one attached to it, or else the next word unless that is a flag. */
function valuesOf(flags: readonly string[], pattern: RegExp): string[] {
  return flags.flatMap((word, index) => {
    const attached = pattern.exec(word)?.[1];
    const next = flags[index + 1] ?? '';
    return attached === undefined
      ? []
      : [attached !== '' || word.endsWith('=') || next.startsWith('-') ? attached : next];
  });
}
