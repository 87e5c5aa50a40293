// Turns parsed words into the checked values that a definition promises.
import { suggestion } from '@mcpctl/commands';
import { UserError } from '@mcpctl/core';
import { quoted } from '#quoted';
import { usageOf, type Command, type Given } from '../define/command.ts';
import { flagsOf, type Options } from '../define/options.ts';
import type { Parsed } from './parse-words.ts';

export function readOptions<TheOptions extends Options>(options: TheOptions, parsed: Parsed): Given<TheOptions> {
  const values = Object.entries(options).map(([name, option]) => [
    name,
    option.read(parsed.occurrences(name), `--${name}`),
  ]);
  return Object.fromEntries(values) as Given<TheOptions>;
}

export function readOperands(path: readonly string[], command: Command, parsed: Parsed): Record<string, unknown> {
  const usage = usageOf(path, command);
  const remaining = [...parsed.head, ...(command.takesUnread ? [] : parsed.tail)];
  const values = Object.entries(command.operands ?? {}).map(([name, operand]): [string, unknown] => [
    name,
    operand.read(remaining.splice(0, operand.takesRest ? Infinity : 1), usage),
  ]);
  const [stray] = remaining;
  if (stray === undefined || command.ignoresSurplus) return Object.fromEntries(values);
  const nearest = suggestion(`--${stray}`, flagsOf(command.options ?? {}));
  throw new UserError(`Unexpected argument ${quoted(stray)}. ${nearest ?? ''}`.trim(), [usage]);
}
