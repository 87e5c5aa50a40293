// Claude Code does what mcpctl cannot: sign in where only its client is known, and write a large Keychain item.
import { decideAsClaudeCode, isUserError, UserError, type Decision } from '@mcpctl/core';
import type { Context, Outcome } from '../context.ts';
import { findServer } from '../find-server.ts';
import { findClaude, startClaude } from '../gate/start-claude.ts';
import { tell } from '../terminal/output.ts';
import { location } from '../wording/places.ts';

interface ClaudeCall {
  readonly command: 'login' | 'logout' | 'get';
  readonly name: string;
  readonly flags?: readonly string[];
}

/** Lets `claude mcp` take over, and says why. Where it cannot, `failure` words the error. */
export function delegateToClaude(
  context: Context,
  decision: Decision,
  call: ClaudeCall,
  reason: string,
  failure: (obstacle: string) => UserError,
): Promise<Outcome> {
  try {
    const { command, args } = claudeCommand(context, decision, call, 'This');
    tell(context, [`Handing on to \`claude mcp ${call.command}\`, because ${reason}`]);
    return startClaude(context, command, args);
  } catch (error) {
    throw isUserError(error) ? failure(error.message) : error;
  }
}

/** With the global flags that we were given, and only if Claude Code would take the name for the same server. */
export function claudeCommand(
  context: Context,
  decision: Decision,
  { command, name, flags = [] }: ClaudeCall,
  purpose: string,
): { command: string; args: string[] } {
  const claude = findClaude(context, purpose);
  const ours = location(findServer(decision, name));
  const theirs = decideAsClaudeCode(decision.snapshot).servers.find((server) => server.name === name);
  if (!theirs || location(theirs) !== ours) {
    throw new UserError(
      `${purpose} needs Claude Code, which does not use the entry at ${ours}. See \`mcpctl doctor\`.`,
    );
  }
  const { settings, sources } = context;
  const globalFlags = [
    ...(settings === undefined ? [] : ['--settings', settings]),
    ...(sources === undefined ? [] : ['--setting-sources', sources.join(',')]),
  ];
  return { command: claude, args: [...globalFlags, 'mcp', command, ...flags, '--', name] };
}
