// Runs `mcpctl run` on memfs, and reads what Claude Code is given as Claude Code does.
import type { Context } from '../context.ts';
import { capture, claude, textOf } from './harness.ts';

const { run } = await import('../index.ts');

export async function launch(words: string[], overrides: Partial<Context> = {}) {
  const seen = { args: undefined as readonly string[] | undefined, settings: JSON.parse('{}') };
  claude.mockImplementation(async ({ args }) => {
    const value = args.findLast((word) => word.startsWith('--settings='))?.slice('--settings='.length) ?? '{}';
    Object.assign(seen, { args, settings: JSON.parse(value.startsWith('{') ? value : textOf(value)) });
    return { code: 0 };
  });
  return { ...(await capture((context) => run(context, words), overrides)), ...seen };
}

interface Lists {
  disabledMcpjsonServers?: string[];
  deniedMcpServers?: { serverName?: string; serverCommand?: string[] }[];
}

/** Whether some settings keep a server of `.mcp.json` from starting. */
export function stops(
  { disabledMcpjsonServers = [], deniedMcpServers = [] }: Lists,
  name: string,
  command: string[],
): boolean {
  const loose = (text: string) => text.replace(/[^\w-]/g, '_');
  return (
    disabledMcpjsonServers.map(loose).includes(loose(name)) ||
    deniedMcpServers.some((rule) => rule.serverName === name || rule.serverCommand?.join() === command.join())
  );
}
