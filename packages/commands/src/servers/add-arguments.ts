// Turns the words of `add` into a name and an entry.
import { maskText, UserError, type JsonObject } from '@mcpctl/core';

export type Transport = 'stdio' | 'http' | 'sse';

export interface AddArguments {
  /** The operands before `--`, and the words after it. */
  readonly head: readonly string[];
  readonly tail: readonly string[];
  readonly transport?: Transport;
  /** The words of each `-e`, and of each `-H`. */
  readonly env: readonly (readonly string[])[];
  readonly headers: readonly (readonly string[])[];
  readonly clientId?: string;
  readonly callbackPort?: string;
}

type Pair = [name: string, value: string];

interface PairSyntax {
  readonly flag: string;
  readonly form: string;
  readonly parse: (word: string) => Pair | undefined;
}

const ENV: PairSyntax = { flag: '--env', form: 'KEY=value', parse: (word) => splitAt(word, '=') };
const HEADER: PairSyntax = {
  flag: '--header',
  form: '"Name: value"',
  parse: (word) => {
    const [name = '', value = ''] = splitAt(word, ':')?.map((part) => part.trim()) ?? [];
    return name === '' ? undefined : [name, value];
  },
};
const HIGHEST_PORT = 65_535;

export function entryFrom(given: AddArguments): { name: string; raw: JsonObject } {
  const { transport: type = 'stdio', head, tail, clientId, callbackPort } = given;
  const operands = [...head];
  // A list takes every word up to the next flag, so `-e A=1 NAME -- COMMAND` and `-H "A: b" NAME URL` swallow operands.
  const mayBeOperands = (words: readonly string[]): boolean =>
    operands.length === 0 &&
    (type === 'stdio' ? words.length === 1 && tail.length > 0 : words.length === 2 && tail.length === 0);
  const pairsOf = (lists: AddArguments['env'], { flag, form, parse }: PairSyntax): Record<string, string> => {
    const pairs = lists.flatMap((words) => {
      const end = words.findIndex((word) => !parse(word));
      if (end > 0 && mayBeOperands(words.slice(end))) operands.push(...words.slice(end));
      else if (end >= 0) {
        throw new UserError(`${flag} takes ${form}, but got "${firstWordOf(words[end] ?? '')}".`, [
          "Put the server's name first, and `--` before its command.",
        ]);
      }
      return words
        .slice(0, end < 0 ? undefined : end)
        .map(parse)
        .filter((pair) => pair !== undefined);
    });
    return Object.fromEntries(pairs);
  };
  const [env, headers] = [pairsOf(given.env, ENV), pairsOf(given.headers, HEADER)];

  const [name, target, ...args] = [...operands, ...tail];
  if (name === undefined) throw new UserError('The name of the server is missing.', ['See `mcpctl add --help`.']);
  if (!target) {
    throw new UserError(`The ${type === 'stdio' ? 'command' : 'URL'} of "${name}" is missing.`, [
      'See `mcpctl add --help`.',
    ]);
  }
  if (type === 'stdio') return { name, raw: { type, command: target, args, env } };
  const oauth = {
    ...(clientId ? { clientId } : {}),
    ...(callbackPort === undefined ? {} : { callbackPort: portFrom(callbackPort) }),
  };
  return { name, raw: { type, url: target, ...ifAny('headers', headers), ...ifAny('oauth', oauth) } };
}

function splitAt(word: string, separator: string): Pair | undefined {
  const index = word.indexOf(separator);
  return index > 0 ? [word.slice(0, index), word.slice(index + 1)] : undefined;
}

/** The rest of a malformed pair may be its secret. */
function firstWordOf(text: string): string {
  return maskText(text).replace(/(\S)\s.*/s, '$1 …');
}

function portFrom(text: string): number {
  const port = /^\d+$/.test(text) ? Number(text) : 0;
  if (port < 1 || port > HIGHEST_PORT) {
    throw new UserError(`--callback-port takes a number from 1 to ${HIGHEST_PORT}, but got "${text}".`);
  }
  return port;
}

function ifAny(key: string, value: JsonObject): JsonObject {
  return Object.keys(value).length > 0 ? { [key]: value } : {};
}
