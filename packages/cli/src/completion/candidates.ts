import type { Host } from '@mcpctl/commands';
import { isUserError } from '@mcpctl/core';
import { contextOf } from '../context.ts';
import { listed, type Commands } from '../define/command.ts';
import { optionsOf } from '../define/global-options.ts';
import { flagsOf } from '../define/options.ts';
import { findCommand } from '../parsing/find-command.ts';
import { parseWords } from '../parsing/parse-words.ts';
import { lacksValue, tokenOf, tokensOf } from '../parsing/tokens.ts';

/** What may stand in place of the last word, which is the one being typed. */
export async function completions(host: Host, commands: Commands, typed: readonly string[]): Promise<string[]> {
  const current = typed.at(-1) ?? '';
  // The shell has not yet expanded `-C ~/project`.
  const before = typed.slice(0, -1).map((word) => word.replace(/^~(?=\/|$)/, () => host.home));
  try {
    return (await candidates(host, commands, before, current)).filter((each) => each.startsWith(current));
  } catch (error) {
    if (isUserError(error)) return [];
    throw error;
  }
}

async function candidates(
  host: Host,
  commands: Commands,
  before: readonly string[],
  current: string,
): Promise<readonly string[]> {
  const { command, choices, asksForHelp, leading, words } = findCommand(before, commands);
  if (command?.takesUnread === 'all' || words.includes('--')) return [];
  const options = optionsOf(command);
  const previous = tokensOf([...leading, ...words], options).at(-1);
  if (previous && lacksValue(previous)) return previous.option?.choices ?? [];
  if (current.startsWith('-')) {
    const { name, option, value } = tokenOf(current, options);
    return value === undefined ? flagsOf(options) : (option?.choices ?? []).map((each) => `--${name}=${each}`);
  }
  if (!command) return listed(choices).map(([name]) => name);
  if (asksForHelp) return [];

  const parsed = parseWords([...leading, ...words], command);
  const operand = Object.values(command.operands ?? {}).find(
    ({ takesRest }, index) => takesRest || index === parsed.head.length,
  );
  const offered = (await operand?.offers?.(contextOf(host, parsed))) ?? [];
  return offered.filter((each) => !parsed.head.includes(each));
}
