// The little that the gate must know of `claude`'s command line. All else passes through unread.
import { OPTIONAL_SOURCES, UserError, type OptionalSource } from '@mcpctl/core';

/** These open no session, so a review before them would be in the way. The gate applies all the same. */
const NO_SESSION_COMMANDS = /^(?:auth|doctor|install|mcp|plugins?|setup-token|update|upgrade)$/;
const NO_SESSION_FLAGS = /^(?:--print|--help|--version|-c?[phv]c?)$/;

export interface ClaudeArguments {
  /** The last `--settings`. */
  readonly settings?: string;
  readonly sources?: readonly OptionalSource[];
  readonly withoutSettings: readonly string[];
  readonly isInteractiveSession: boolean;
}

export function readClaudeArguments(words: readonly string[]): ClaudeArguments {
  const end = words.includes('--') ? words.indexOf('--') : words.length;
  const settings = takeFlag(words.slice(0, end), '--settings');
  const sources = takeFlag(settings.rest, '--setting-sources');
  return {
    settings: settings.value,
    sources: sources.value === undefined ? undefined : parseSources(sources.value),
    withoutSettings: [...settings.rest, ...words.slice(end)],
    isInteractiveSession:
      !NO_SESSION_COMMANDS.test(sources.rest[0] ?? '') && !sources.rest.some((word) => NO_SESSION_FLAGS.test(word)),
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
