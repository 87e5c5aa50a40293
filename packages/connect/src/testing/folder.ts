import { chmodSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach } from '@jest/globals';

const folders: string[] = [];

afterEach(() => {
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true });
});

/** A folder of shell scripts, by path, that is removed when the test ends. */
export function folderOfPrograms(scripts: Record<string, string>): string {
  const folder = mkdtempSync(join(tmpdir(), 'mcpctl-'));
  folders.push(folder);
  for (const [name, script] of Object.entries(scripts)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `#!/bin/sh\n${script}\n`);
    chmodSync(path, 0o755);
  }
  return folder;
}
