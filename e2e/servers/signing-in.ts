import { expect } from '@jest/globals';
import type { Sandbox } from '../support/sandbox.ts';
import { onTerminal, type TerminalOptions } from '../support/terminal.ts';
import { withServers } from './checking.ts';
import { approveInBrowser, protectedServer } from './oauth-server.ts';

export const STORE = 'home/.claude/.credentials.json';
export const FAILURE = `Couldn't complete authentication for "docs": `;

/** Starts `login docs` and waits for the address that it shows. */
export async function startLogin(sandbox: Sandbox, flags = ['--no-browser'], options?: TerminalOptions) {
  const run = onTerminal(sandbox, ['login', 'docs', ...flags], options);
  const [url] = /^http\S+$/m.exec(await run.waitFor('Waiting.'))!;
  return { run, url };
}

/** The whole of `login docs`, with a user who follows the address. */
export async function logIn(sandbox: Sandbox, options?: TerminalOptions) {
  const { run, url } = await startLogin(sandbox, undefined, options);
  await fetch((await approveInBrowser(url)).replace('localhost', '127.0.0.1'));
  return { exit: await run.exit, screen: run.screen(), query: Object.fromEntries(new URL(url).searchParams) };
}

/** A protected server named `docs`, and a sandbox that is signed in to it. */
export async function signedIn() {
  const server = await protectedServer();
  const sandbox = withServers({ docs: server.entry });
  expect(await logIn(sandbox)).toMatchObject({ exit: 0 });
  return { server, sandbox };
}

export async function expectRefusal(sandbox: Sandbox, reason: string, options?: TerminalOptions) {
  const run = onTerminal(sandbox, ['login', 'docs', '--no-browser'], options);
  expect(await run.exit).toBe(1);
  expect(run.screen()).toContain(FAILURE + reason);
  return run.screen();
}

export function storedSignIn(sandbox: Sandbox) {
  return Object.values<ReturnType<typeof JSON.parse>>(sandbox.json(STORE).mcpOAuth)[0];
}

export function changeSignIn(sandbox: Sandbox, fields: object): void {
  const store = sandbox.json(STORE);
  Object.assign(Object.values<object>(store.mcpOAuth)[0]!, fields);
  sandbox.write({ [STORE]: store });
}
