// Where a new entry goes, and what keeps it out.
import {
  entryLikeNames,
  keyOf,
  serverLists,
  UserError,
  valueOf,
  type Conditions,
  type Config,
  type ConfigFile,
  type FileEdit,
  type Place,
  type Server,
  type WritableScope,
} from '@mcpctl/core';
import { required } from '@mcpctl/store';
import { blockedByPolicy, lockedDown } from '#obstacles';

export interface Target {
  readonly scope: WritableScope;
  readonly replace?: boolean;
  /** The file to write to, where that is not the scope's usual one. */
  readonly file?: ConfigFile;
}

/** The `mcpServers` object that new servers of a scope join. */
export function destination(
  { snapshot, lockdown }: Conditions<Config>,
  scope: WritableScope,
  chosen?: ConfigFile,
): Place {
  if (lockdown) throw lockedDown(lockdown.fact);
  const place = serverLists(snapshot, scope).reduce((list, nearer) => (list.file === chosen ? list : nearer));
  const file = required(place.file);
  if (file.kind === 'mcp' && valueOf(place) === undefined && entryLikeNames({ file, path: [] }).length > 0) {
    throw new UserError(`${file.path} has servers at its top level. Move them under "mcpServers" first.`);
  }
  return place;
}

export function additionEdit(
  conditions: Conditions<Config>,
  { name, raw, entry }: Pick<Server, 'name' | 'raw' | 'entry'>,
  { scope, replace, file }: Target,
): FileEdit {
  const place = keyOf(destination(conditions, scope, file), name);
  const facts = conditions.blockedBy(name, scope, entry);
  if (facts.length > 0) throw blockedByPolicy({ name, facts });
  if (!replace && valueOf(place) !== undefined) {
    throw new UserError(`MCP server "${name}" already exists in ${scope} config, in ${place.file.path}.`, [
      'Pass --replace to overwrite it.',
    ]);
  }
  return { file: place.file, changes: [{ op: 'set', path: place.path, value: raw }] };
}
