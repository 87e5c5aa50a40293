import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { UserError, type Environment } from '@mcpctl/core';
import { causeOf } from './system-errors.ts';

/** Gives `use` a temporary folder with these files, by name, that only this user can read, and deletes it afterwards. */
export async function withPrivateFolder<Result>(
  env: Environment,
  files: Readonly<Record<string, string>>,
  use: (folder: string) => Promise<Result>,
): Promise<Result> {
  const parent = env.TMPDIR || env.TEMP || '/tmp';
  const writing = <Value>(action: () => Value): Value => {
    try {
      return action();
    } catch (error) {
      throw new UserError(`Cannot write a temporary file in ${parent}: ${causeOf(error)}.`);
    }
  };
  const folder = writing(() => mkdtempSync(join(parent, 'mcpctl-')));
  try {
    for (const [name, text] of Object.entries(files))
      writing(() => writeFileSync(join(folder, name), text, { mode: 0o600 }));
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
