import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '@mcpctl/core';
import { entryAt, namesInFolder } from '../files/paths.ts';
import { writing } from '../files/system-errors.ts';
import type { Machine } from '../machine.ts';
import { configFolder } from '../snapshot/folders.ts';

const KEPT_FOR_MS = 30 * 24 * 60 * 60 * 1000;

type Files = Readonly<Record<string, string>>;

/** Gives `use` a temporary folder with these files, by name, that only this user can read, and deletes it afterwards. */
export async function withPrivateFolder<Result>(
  env: Environment,
  files: Files,
  use: (folder: string) => Promise<Result>,
): Promise<Result> {
  const folder = createFolder(env.TMPDIR || env.TEMP || '/tmp', files);
  try {
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The same for a background session, which reads its files after we have gone. Folders over 30 days old are deleted. */
export function keepPrivateFolder(machine: Machine, files: Files): string {
  const parent = join(configFolder(machine), 'mcpctl', 'sessions');
  writing(parent, () => {
    mkdirSync(parent, { recursive: true });
    for (const path of namesInFolder(parent).map((name) => join(parent, name))) {
      if (Date.now() - (entryAt(path)?.mtimeMs ?? Infinity) > KEPT_FOR_MS) {
        rmSync(path, { recursive: true, force: true });
      }
    }
  });
  return createFolder(parent, files);
}

function createFolder(parent: string, files: Files): string {
  const folder = writing(`a temporary file in ${parent}`, () => mkdtempSync(join(parent, 'mcpctl-')));
  try {
    for (const [name, text] of Object.entries(files)) {
      writing(folder, () => writeFileSync(join(folder, name), text, { mode: 0o600 }));
    }
    return folder;
  } catch (error) {
    rmSync(folder, { recursive: true, force: true });
    throw error;
  }
}
