import { sep } from 'node:path';

/** A path as git and pins spell it. */
export function withSlashes(path: string): string {
  return path.replaceAll(sep, '/');
}
