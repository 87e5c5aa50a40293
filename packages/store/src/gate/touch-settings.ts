import { existsSync, mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { writing } from '../files/system-errors.ts';

/** Makes a session that watches this file read all its settings again. What the file says stays as it is. */
export function touchSettings(path: string): void {
  writing(path, () => {
    if (existsSync(path)) return utimesSync(path, new Date(), new Date());
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, '{}\n', { flag: 'wx' });
  });
}
