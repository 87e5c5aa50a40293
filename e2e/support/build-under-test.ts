// Tests start the build that `MCPCTL_BUILD` names, `executable` or `node`. Without it, they start the one built last.
import { statSync } from 'node:fs';
import { BUNDLE, EXECUTABLE } from '../../scripts/builds.ts';

function builtAt(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

// `npm test` tests both in one run, so it gives the name as a global.
const named = (globalThis as { MCPCTL_BUILD?: string }).MCPCTL_BUILD ?? process.env.MCPCTL_BUILD;
const build = named ?? (builtAt(EXECUTABLE) > builtAt(BUNDLE) ? 'executable' : 'node');
if (build !== 'executable' && build !== 'node') throw new Error(`MCPCTL_BUILD is "${build}", not executable or node.`);

/** The file of the build under test. */
export const BIN: string = build === 'node' ? BUNDLE : EXECUTABLE;

/** The words that start the build under test. */
export const MCPCTL: string[] = build === 'node' ? onNode() : [EXECUTABLE];

/** The words that start the Node bundle, for a test that needs one of Node's own flags. */
export function onNode(...flags: string[]): string[] {
  return [process.execPath, ...flags, BUNDLE];
}
