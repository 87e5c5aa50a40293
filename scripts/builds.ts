// Where the two builds start, and where they are written.
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const REPOSITORY: string = fileURLToPath(new URL('..', import.meta.url));

export const ENTRY: string = join(REPOSITORY, 'packages', 'cli', 'src', 'bin.ts');

/** The npm package's bin, which runs on Node. */
export const BUNDLE: string = join(REPOSITORY, 'dist', 'mcpctl.cjs');

export const EXECUTABLE: string = join(
  REPOSITORY,
  'dist',
  'native',
  process.platform === 'win32' ? 'mcpctl.exe' : 'mcpctl',
);
