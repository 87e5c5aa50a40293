import { join } from 'node:path';
import type { FileEdit } from '@mcpctl/core';
import { readFile } from '../files/read-file.ts';
import type { Machine } from '../machine.ts';
import { configFolder } from '../snapshot/folders.ts';
import { transact } from '../write/transact.ts';

/** For 15 minutes after a 401, `claude -p` skips a server even if it has a valid token by then. */
export async function clearNeedsAuth(machine: Machine, name: string): Promise<void> {
  await transact(machine, () => {
    const file = readFile('needs-auth', join(configFolder(machine), 'mcp-needs-auth-cache.json'));
    return { edits: file.problem ? [] : [{ file, changes: [{ op: 'delete', path: [name] }] } satisfies FileEdit] };
  });
}
