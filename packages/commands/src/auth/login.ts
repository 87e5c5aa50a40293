import { signIn, type Interaction } from '@mcpctl/connect/sign-in';
import { isUserError, UserError } from '@mcpctl/core';
import { clearNeedsAuth, tokenStorage } from '@mcpctl/store';
import type { Context, Outcome } from '../context.ts';
import { findOAuthServer } from './find-oauth-server.ts';
import { Interruption, interruptibly } from '../terminal/interruption.ts';
import { load } from '../load.ts';
import { orWarn } from '../terminal/or-warn.ts';
import { print, tell, warning } from '../terminal/output.ts';
import { isInteractive } from '../terminal/prompts.ts';
import { commandFor } from '../wording/phrases.ts';

const REMEDY =
  'Sign in with `claude mcp login`, whose tokens mcpctl uses too. A client of your own can be given with `add --client-id`.';

export async function login(
  context: Context,
  name: string,
  options: { readonly opensBrowser: boolean },
): Promise<Outcome> {
  const decision = load(context);
  const launch = findOAuthServer(decision, name);
  const failure = (reason: string, details?: readonly string[]): UserError =>
    new UserError(`Couldn't complete authentication for "${name}": ${reason}`, details);
  if (!isInteractive(context)) throw failure('signing in needs a terminal');

  const ctrlC = new AbortController();
  const interaction = await interactionOn(context, options.opensBrowser, ctrlC);
  tell(context, [`Signing in to "${name}"…`]);
  const unfinished = await interruptibly(context, (signal) =>
    signIn(launch, tokenStorage(context, launch), {
      ...interaction,
      env: decision.env,
      platform: context.platform,
      signal: AbortSignal.any([signal, ctrlC.signal]),
      onWarning: (message) => tell(context, [warning(message)]),
    }),
  ).catch((error: unknown) => {
    throw isUserError(error) ? failure(error.message) : error;
  });
  if (unfinished) {
    const { delegateToClaude } = await import('./delegate-to-claude.ts');
    const call = { command: 'login', name, flags: options.opensBrowser ? [] : ['--no-browser'] } as const;
    return delegateToClaude(context, decision, call, unfinished.reason, (obstacle) =>
      failure(unfinished.reason, [obstacle, REMEDY]),
    );
  }
  await orWarn(context, '`claude -p` may skip this server for up to 15 minutes.', () => clearNeedsAuth(context, name));
  print(context, [`Authenticated with "${name}".`]);
  tell(context, [`Claude Code shares this sign-in. \`${commandFor('get', name)}\` checks the connection.`]);
  return 0;
}

async function interactionOn(context: Context, opensBrowser: boolean, ctrlC: AbortController): Promise<Interaction> {
  const { createInterface } = await import('node:readline');
  const present: Interaction['present'] = (url, accept, signal) => {
    // Keys are read raw, since a terminal's own line editor cuts a long address short. Nothing is echoed: it holds a code.
    createInterface({ input: context.streams().stdin, terminal: true, signal })
      .on('SIGINT', () => ctrlC.abort(new Interruption()))
      .on('line', (line) => {
        if (line.trim() && !accept(line.trim())) tell(context, ['That address is not from this sign-in. Try again.']);
      });
    tell(context, [
      opensBrowser ? 'If no browser opens, go to:' : 'Open this address in a browser:',
      '',
      url,
      '',
      'Waiting. If the last page does not load, paste its address here and press Enter. It will not be shown.',
    ]);
  };
  return { opensBrowser, present };
}
