// Where plain `claude` would do otherwise, and what must be blocked to stop that.
import { decide, type Decision } from '../decide.ts';
import { isSkippedByClaudeCode } from '../snapshot/settings-types.ts';
import { mapFiles, type ConfigFile, type Snapshot } from '../snapshot/snapshot.ts';

/** The decision as Claude Code would make it: with no pins, and without the files that it skips. */
export function decideAsClaudeCode(snapshot: Snapshot): Decision {
  const asRead = (file: ConfigFile): ConfigFile =>
    file.kind === 'pins' || isSkippedByClaudeCode(file) ? { ...file, value: {}, problem: undefined } : file;
  return decide(mapFiles(snapshot, asRead));
}

/**
 * The names that the gate blocks: every name in a `.mcp.json`, unless it is approved as it stands. An entry that is
 * invalid here may be valid to a later Claude Code, and one that is hidden here is not hidden under `claude -p`.
 */
export function gatedNames({ candidates, invalid, projectServers }: Decision): string[] {
  const names = new Set([...candidates, ...invalid].filter(({ scope }) => scope === 'project').map(({ name }) => name));
  // Claude Code skips a file that is not strict JSON, and would start a parent folder's server of that name instead.
  const unapproved = new Set(
    candidates.filter(({ approval }) => approval && approval.state !== 'approved').map(({ name }) => name),
  );
  for (const { name, state, file } of projectServers) {
    if ((state === 'ready' || state === 'disabled') && !(file.notStrict && unapproved.has(name))) names.delete(name);
  }
  return [...names];
}
