import { closeSync, openSync, readSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import type { Environment } from '@mcpctl/core';
import { realPath } from '../files/paths.ts';
import { commandExists, findProgram } from '../programs.ts';

/** Our launcher, or a script of the user's that does the same. */
const CALLS_MCPCTL_RUN = /^(?:#!|@)[^]*(?:mcpctl-guard|mcpctl(?:\.\w+)?["']? +run\b)/;
const CLAUDE_BINARY = /[\\/]claude(?:\.exe|\.cmd|[\\/]versions[\\/][^\\/]+)?$/;

/** A line with the session's ID, then one for each script named `claude` that a start has passed through. */
const PASSED = 'MCPCTL_PASSED_THROUGH';

/** The first `claude` on `PATH` that does not lead back to us. */
export function findRealClaude(env: Environment, self: readonly string[]): string | undefined {
  const isOther = (path: string): boolean => !self.includes(realPath(path)) && !CALLS_MCPCTL_RUN.test(startOf(path));
  const passed = passedThrough(env);
  return (
    findProgram('claude', env, (path) => isOther(path) && !passed.includes(path)) ?? findProgram('claude', env, isOther)
  );
}

/** Another tool's wrapper may search `PATH` again and find our launcher, which must not then go back to the wrapper. */
export function environmentFor(claude: string, env: Environment): Environment {
  if (!startOf(claude).startsWith('#!')) return env;
  return { ...env, [PASSED]: [env.CLAUDE_CODE_SESSION_ID ?? '', ...passedThrough(env), claude].join('\n') };
}

/** A `claude` that is typed inside the session is a new start. */
function passedThrough(env: Environment): string[] {
  const [session, ...paths] = env[PASSED]?.split('\n') ?? [];
  return session === (env.CLAUDE_CODE_SESSION_ID ?? '') ? paths : [];
}

/** Editors pass their own copy of Claude Code as the first argument. A prompt may be a path too, and must not be run. */
export function isClaudeBinary(word: string, env: Environment): boolean {
  if (!isAbsolute(word) || !commandExists(word, env, '') || CALLS_MCPCTL_RUN.test(startOf(word))) return false;
  return CLAUDE_BINARY.test(word) || realPath(word) === realPath(findRealClaude(env, []) ?? '');
}

function startOf(path: string): string {
  const bytes = Buffer.alloc(4096);
  try {
    const descriptor = openSync(path, 'r');
    const length = readSync(descriptor, bytes, 0, bytes.length, 0);
    closeSync(descriptor);
    return bytes.toString('latin1', 0, length);
  } catch {
    return '';
  }
}
