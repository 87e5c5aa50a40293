// Runs commands on memfs, with stand-ins for the terminal and for `claude`. Import this before the subject.
import { jest } from '@jest/globals';
import type { ForegroundOptions } from '@mcpctl/connect/foreground';
import { given, MACHINE, memory } from '../../../store/src/testing/memory.ts';
import type { Context, Outcome } from '../context.ts';

export { everything, given, memory, textOf } from '../../../store/src/testing/memory.ts';

export const MCP = '/app/.mcp.json';
export const LOCAL = '/app/.claude/settings.local.json';
export const STATE = '/home/.claude.json';
export const TRUSTED = { [STATE]: { projects: { '/app': { hasTrustDialogAccepted: true } } } };

export const claude = jest.fn<(options: ForegroundOptions) => Promise<object>>(async () => ({ code: 0 }));
export const dialog = { pick: jest.fn<(options: { items: object[] }) => Promise<number[]>>() };

jest.unstable_mockModule('@mcpctl/connect/foreground', () => ({
  runInForeground: claude,
  outputOf: jest.fn(),
  runDetached: jest.fn(),
}));
jest.unstable_mockModule('@mcpctl/dialog', () => dialog);

export function installPrograms(...names: string[]): void {
  for (const name of names) {
    given({ [`/bin/${name}`]: '' });
    memory.chmodSync(`/bin/${name}`, 0o755);
  }
}

export async function capture(
  command: (context: Context) => Outcome | Promise<Outcome>,
  overrides: Partial<Context> = {},
) {
  const output = { stdout: '', stderr: '' };
  const exit = await command({
    ...MACHINE,
    env: { PATH: '/bin' },
    self: ['/bin/mcpctl'],
    write: (stream, text) => void (output[stream] += text),
    isTerminal: () => false,
    streams: () => process,
    onSignal: () => () => {},
    ...overrides,
  });
  return { exit, ...output };
}

export function jsonLines(text: string) {
  return text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}
