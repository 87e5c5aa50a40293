import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '@mcpctl/core';
import { writing } from '../files/system-errors.ts';

/** Gives `use` a temporary folder with these files, by name, that only this user can read, and deletes it afterwards. */
export async function withPrivateFolder<Result>(
  env: Environment,
  files: Readonly<Record<string, string>>,
  use: (folder: string) => Promise<Result>,
): Promise<Result> {
  const parent = env.TMPDIR || env.TEMP || '/tmp';
  const folder = writing(`a temporary file in ${parent}`, () => mkdtempSync(join(parent, 'mcpctl-')));
  try {
    for (const [name, text] of Object.entries(files)) {
      writing(folder, () => writeFileSync(join(folder, name), text, { mode: 0o600 }));
    }
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
