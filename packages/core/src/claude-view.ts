// Where plain `claude` would do otherwise, and what must be blocked to stop that.
import { decide, type Decision } from './decide.ts';
import { isSkippedByClaudeCode } from './settings-types.ts';
import { mapFiles, type ConfigFile, type Snapshot } from './snapshot.ts';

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
  for (const server of projectServers) {
    // Claude Code skips a file that is not strict JSON, and would start a parent folder's server of this name instead.
    const uncoversAnother = (): boolean =>
      candidates.some(
        (other) => other.scope === 'project' && other.name === server.name && other.approval?.state !== 'approved',
      );
    const isAllowed = server.state === 'ready' || server.state === 'disabled';
    if (isAllowed && !(server.file.notStrict && uncoversAnother())) names.delete(server.name);
  }
  return [...names];
}
