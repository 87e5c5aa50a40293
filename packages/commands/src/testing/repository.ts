// The files of a repository that brings servers, and what mcpctl makes of them.
import type { Context } from '../context.ts';
import { capture, jsonLines, textOf } from './harness.ts';

const { explain } = await import('../index.ts');

export const USER = '/home/.claude/settings.json';
export const PROJECT = '/app/.claude/settings.json';
export const PINS = '/home/.claude/mcpctl/pins.json';
export const IN_GIT = { '/app/.git/HEAD': '' };

export function mcpJson(commands: Record<string, string>) {
  const entries = Object.entries(commands).map(([name, command]) => [name, { command }]);
  return { '/app/.mcp.json': { mcpServers: Object.fromEntries(entries) } };
}

/** It defines `db`. */
export function agent(command: string, file = 'a') {
  return { [`/app/.claude/agents/${file}.md`]: `---\nmcpServers:\n  - db:\n      command: ${command}\n---\n` };
}

/** It defines `plugin:kit:s`. */
export function plugin(command: string, root = '/app/.claude/skills/kit') {
  return { [`${root}/.claude-plugin/plugin.json`]: { name: 'kit', mcpServers: { s: { command } } } };
}

export function jsonOf(path: string) {
  return JSON.parse(textOf(path));
}

/** Each server's name and state. */
export async function states(overrides: Partial<Context> = {}): Promise<string[]> {
  const { stdout } = await capture((context) => explain(context, undefined, { json: true }), overrides);
  return jsonLines(stdout).map(({ name, state }) => `${name} ${state.replace('-approval', '')}`);
}
