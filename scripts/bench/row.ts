// A row of the benchmark, and the files that most rows share. `{HTTP}` is a loopback server, and `{STUB}` a stdio server.
import { TRUSTED, type Files, type Sandbox } from '../../e2e/support/sandbox.ts';

export interface Row {
  readonly name: string;
  /** Written afresh before every run. Large ones are made on demand, as a large parent is slow to start children. */
  readonly files: Files | (() => Files);
  readonly args: readonly string[];
  /** Called once, after the files are first written. It may give a command to time in place of mcpctl's own. */
  readonly setUp?: (sandbox: Sandbox, mcpctl: readonly string[]) => Promise<readonly string[] | undefined>;
  /** Every run's output must match. */
  readonly output: RegExp;
  /** For a command that Claude Code lacks: compare with its `list` on the same files. */
  readonly againstList?: boolean;
  /** Run on a terminal, and stop the clock when the output appears. */
  readonly onTerminal?: boolean;
  /** Fewer runs, for a slow row. */
  readonly isSlow?: boolean;
}

export const MCP = 'project/.mcp.json';
export const STATE = 'home/.claude.json';
export const LOCAL = 'project/.claude/settings.local.json';
export const PINS = 'home/.claude/mcpctl/pins.json';

export function servers(count: number, entry: (name: string) => object): { mcpServers: object } {
  const names = Array.from({ length: count }, (_, index) => `s${index}`);
  return { mcpServers: Object.fromEntries(names.map((name) => [name, entry(name)])) };
}

export function pending(count: number): Files {
  const mcp = servers(count, (name) => ({ command: 'node', args: [`${name}.js`, '--port', '8080'] }));
  return { ...TRUSTED, [MCP]: mcp, [LOCAL]: { model: 'opus' }, [PINS]: { version: 2 } };
}

export const usual: Files = pending(3);

/** A command that Claude Code lacks. */
export function own(name: string, args: string[], output: RegExp, files: Row['files'] = usual): Row {
  return { name, files, args, output, againstList: true };
}
