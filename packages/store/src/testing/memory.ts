// Puts memfs in the place of the file system. Import this first, and the subject with `import()` afterwards.
import { afterEach, jest } from '@jest/globals';
import { fs, vol } from 'memfs';
import type { Machine } from '../machine.ts';

/** Calls go through this object, so that a test can spy on one. */
export const memory = fs;

const forwarded = Object.fromEntries(
  Object.keys(fs)
    .filter((name) => name.endsWith('Sync'))
    .map((name) => [name, (...args: unknown[]) => Reflect.get(fs, name)(...args)]),
);
const module = {
  ...fs,
  ...forwarded,
  realpathSync: Object.assign(forwarded.realpathSync!, { native: forwarded.realpathSync }),
};

// write-file-atomic and which are CommonJS.
jest.mock('fs', () => module);
jest.unstable_mockModule('node:fs', () => ({ ...module, default: module }));

afterEach(() => {
  jest.restoreAllMocks();
  vol.reset();
});

export const MACHINE: Machine = { cwd: '/app', home: '/home', env: {}, platform: 'linux', managedFolder: '/managed' };

/** Path to a JSON value, or to exact text. */
export function given(files: Record<string, unknown>): void {
  const texts = Object.entries(files).map(([path, content]) => [
    path,
    typeof content === 'string' ? content : JSON.stringify(content, null, 2),
  ]);
  for (const folder of ['/app', '/home', '/tmp']) vol.mkdirSync(folder, { recursive: true });
  vol.fromJSON(Object.fromEntries(texts));
}

/** Every file's text, and `null` for every empty folder. */
export function everything(): Record<string, string | null> {
  return vol.toJSON();
}

export function textOf(path: string): string {
  return String(vol.readFileSync(path, 'utf8'));
}
