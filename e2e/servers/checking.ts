import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@jest/globals';
import { TRUSTED, type Files, type RunOptions, type Sandbox } from '../support/sandbox.ts';
import { scratch } from '../support/scratch.ts';

export const CONNECTED = '✔ Connected';
export const NEEDS_AUTH = '! Needs authentication';
export const failed = (detail: string) => `✘ Failed to connect — ${detail}`;
export const tooSlow = (ms: number) => `no answer within ${ms} ms; --timeout or MCP_TIMEOUT allows more time`;
export const toolsFailed = (detail: string) => `! Connected · tools fetch failed — ${detail}`;

/** A trusted project with these servers in user scope. */
export function withServers(mcpServers: Record<string, object>, files?: Files): Sandbox {
  return scratch({ 'home/.claude.json': { ...TRUSTED['home/.claude.json'], mcpServers }, ...files });
}

/** Runs `list`, which must succeed, and gives each server's status by name. */
export async function statuses(sandbox: Sandbox, options?: RunOptions): Promise<Record<string, string>> {
  const result = await sandbox.run(['list'], options);
  expect(result).toMatchObject({ exit: 0 });
  const lines = [...result.stdout.matchAll(/^([\w-]+): .*? - ([✔✘!] .*)$/gm)];
  return Object.fromEntries(lines.map(([, name, status]) => [name, status]));
}

/** The status of one server on its own. */
export async function statusOf(entry: object, env?: Record<string, string>): Promise<string | undefined> {
  return (await statuses(withServers({ server: entry }), { env })).server;
}

/** The test's own time limit ends a wait in vain. */
export async function until(condition: () => unknown): Promise<void> {
  while (!condition()) await sleep(10, undefined, { ref: false });
}
