import { afterEach } from '@jest/globals';
import { Sandbox, type Files } from './sandbox.ts';

const open: Sandbox[] = [];

afterEach(() => {
  for (const sandbox of open.splice(0)) sandbox.remove();
});

/** A sandbox that is removed when the current test ends. Not for concurrent tests. */
export function scratch(files?: Files): Sandbox {
  const sandbox = new Sandbox(files);
  open.push(sandbox);
  return sandbox;
}
