import { accessSync, constants, realpathSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import type { Context, Host } from '@mcpctl/commands';
import { errorCode, errorMessage, UserError } from '@mcpctl/core';
import { GLOBAL_OPTIONS } from './define/global-options.ts';
import type { Parsed } from './parsing/parse-words.ts';
import { readOptions } from './parsing/read-values.ts';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'it does not exist',
  ENOTDIR: 'it is not a folder',
  EACCES: 'permission denied',
};

/** Applies the flags that every command takes. */
export function contextOf(host: Host, parsed: Parsed): Context {
  const { directory, settings, 'setting-sources': sources } = readOptions(GLOBAL_OPTIONS, parsed);
  return { ...directory.reduce(inFolder, host), settings, sources };
}

/** The host as it would be after `cd`. */
function inFolder(host: Host, folder: string): Host {
  if (folder === '') throw new UserError('-C needs the path of a folder.');
  const path = resolve(host.cwd, folder);
  try {
    // With the separator, a file fails too.
    accessSync(path + sep, constants.X_OK);
    return { ...host, cwd: realpathSync.native(path), env: { ...host.env, PWD: path } };
  } catch (error) {
    throw new UserError(`Cannot work in ${path}: ${CAUSES[errorCode(error) ?? ''] ?? errorMessage(error)}.`);
  }
}
