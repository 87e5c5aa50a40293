import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { UserError, type Environment } from '@mcpctl/core';
import { causeOf } from './system-errors.ts';

/** Gives `use` the path of a temporary file that only this user can read, and deletes it afterwards. */
export async function withPrivateFile<Result>(
  env: Environment,
  name: string,
  text: string,
  use: (path: string) => Promise<Result>,
): Promise<Result> {
  const parent = env.TMPDIR || env.TEMP || '/tmp';
  let folder: string | undefined;
  const write = (): string => {
    try {
      folder = mkdtempSync(join(parent, 'mcpctl-'));
      writeFileSync(join(folder, name), text, { mode: 0o600 });
      return join(folder, name);
    } catch (error) {
      throw new UserError(`Cannot write a temporary file in ${parent}: ${causeOf(error)}.`);
    }
  };
  try {
    return await use(write());
  } finally {
    if (folder !== undefined) rmSync(folder, { recursive: true, force: true });
  }
}
