// The little that the gate must know of `claude`'s command line. All else passes through unread.
import { OPTIONAL_SOURCES, UserError, type OptionalSource } from '@mcpctl/core';

/** These manage sessions that exist already. Behind a `--settings`, `claude` would take them for a prompt. */
const SESSION_MANAGEMENT = /^(?:attach|daemon|kill|logs|respawn|rm|stop)$/;
const REMOTE_CONTROL = /^(?:remote-control|rc|remote|sync|bridge)$/;
const UNATTENDED_COMMANDS = /^(?:auth|auto-mode|doctor|install|mcp|plugins?|purge|setup-token|update|upgrade)$/;
const UNATTENDED_FLAGS = /^(?:--print|--help|--version|-c?[phv]c?)$/;

/**
 * - `interactive`: the review, then the gate.
 * - `unattended`: the gate alone, as a review would be in the way.
 * - `remote-control`: the review alone, as it refuses `--settings`.
 * - `no-servers`: neither.
 */
type Use = 'interactive' | 'unattended' | 'remote-control' | 'no-servers';

export interface ClaudeArguments {
  /** The last `--settings`. */
  readonly settings?: string;
  readonly sources?: readonly OptionalSource[];
  readonly withoutSettings: readonly string[];
  readonly use: Use;
}

export function readClaudeArguments(words: readonly string[]): ClaudeArguments {
  const end = words.includes('--') ? words.indexOf('--') : words.length;
  const settings = takeFlag(words.slice(0, end), '--settings');
  const sources = takeFlag(settings.rest, '--setting-sources');
  return {
    settings: settings.value,
    sources: sources.value === undefined ? undefined : parseSources(sources.value),
    withoutSettings: [...settings.rest, ...words.slice(end)],
    use: useOf(words, sources.rest),
  };
}

function useOf([first = '', second = '']: readonly string[], otherFlags: readonly string[]): Use {
  if (SESSION_MANAGEMENT.test(first)) return 'no-servers';
  if (REMOTE_CONTROL.test(first)) return /^(?:--help|-h)$/.test(second) ? 'no-servers' : 'remote-control';
  const isUnattended =
    UNATTENDED_COMMANDS.test(otherFlags[0] ?? '') || otherFlags.some((word) => UNATTENDED_FLAGS.test(word));
  return isUnattended ? 'unattended' : 'interactive';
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

function takeFlag(words: readonly string[], flag: string): { value?: string; rest: string[] } {
  const rest: string[] = [];
  let value: string | undefined;
  const remaining = words.values();
  for (const word of remaining) {
    if (word.startsWith(`${flag}=`)) value = word.slice(flag.length + 1);
    else if (word !== flag) rest.push(word);
    else if ((value = remaining.next().value) === undefined) throw new UserError(`${flag} needs a value.`);
  }
  return { value, rest };
}
