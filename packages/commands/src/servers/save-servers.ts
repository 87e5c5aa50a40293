// What `add`, `add-json` and `add-from-claude-desktop` share: the checks, and the write.
import {
  entryLikeNames,
  keyOf,
  launchOf,
  newNameProblem,
  parseEntry,
  serverLists,
  UserError,
  valueOf,
  type Conditions,
  type Entry,
  type FileEdit,
  type JsonObject,
  type Place,
  type WritableScope,
} from '@mcpctl/core';
import { clientSecretEdit, readCredentials, required, transact } from '@mcpctl/store';
import { warnOf } from '../doctor/finding.ts';
import { notStrictJson } from '../doctor/files.ts';
import type { Context } from '../context.ts';
import { blockedByPolicy } from '../find-server.ts';
import { loadConditions } from '../load.ts';
import { tell, warning } from '../terminal/output.ts';
import { isInteractive, prompt } from '../terminal/prompts.ts';
import { describeFact } from '../wording/facts.ts';
import { scopeFile } from '../wording/places.ts';

export interface SaveOptions {
  readonly scope: WritableScope;
  /** Overwrite an entry of the same name in that scope. */
  readonly replace?: boolean;
  /** Take an OAuth client secret from `MCP_CLIENT_SECRET` or a prompt. */
  readonly clientSecret?: boolean;
}

export interface NewServer {
  readonly name: string;
  readonly raw: JsonObject;
  readonly entry: Entry;
}

export function newServer(name: string, raw: JsonObject): NewServer {
  const nameProblem = newNameProblem(name);
  if (nameProblem !== undefined) throw new UserError(`Cannot add "${name}": ${nameProblem}.`);
  const { entry, problem } = parseEntry(raw);
  if (!entry) throw new UserError(`Cannot add "${name}": ${problem}.`);
  return { name, raw, entry };
}

/** Stores one server, and gives the file as messages name it. */
export async function saveServer(context: Context, server: NewServer, options: SaveOptions): Promise<string> {
  const secret = options.clientSecret ? await clientSecretFor(context, server, options) : undefined;
  const { conditions } = await transact(context, () => {
    const current = loadConditions(context);
    const edits = [additionEdit(current, server, options)];
    const launch = secret === undefined ? undefined : launchOf({ ...server, scope: options.scope }, current);
    if (secret !== undefined && launch && launch.type !== 'stdio') {
      edits.unshift(clientSecretEdit(readCredentials(context), launch, secret));
    }
    return { conditions: current, edits };
  });
  warnOf(context, conditions, [notStrictJson]);
  return scopeFile(destination(conditions, options.scope), options.scope, conditions.snapshot);
}

/** The `mcpServers` object that new servers of a scope join. */
export function destination({ snapshot, lockdown }: Conditions, scope: WritableScope): Place {
  if (lockdown) {
    throw new UserError("Your organization's policy does not let you add MCP servers.", [describeFact(lockdown.fact)]);
  }
  const place = serverLists(snapshot, scope).reduce((_, nearer) => nearer);
  const file = required(place.file);
  if (scope === 'project' && valueOf(place) === undefined && entryLikeNames({ file, path: [] }).length > 0) {
    throw new UserError(`${file.path} has servers at its top level. Move them under "mcpServers" first.`);
  }
  return place;
}

export function additionEdit(
  conditions: Conditions,
  { name, raw, entry }: NewServer,
  { scope, replace }: SaveOptions,
): FileEdit {
  const place = keyOf(destination(conditions, scope), name);
  const facts = conditions.blockedBy(name, scope, entry);
  if (facts.length > 0) throw blockedByPolicy({ name, facts });
  if (!replace && valueOf(place) !== undefined) {
    throw new UserError(`MCP server "${name}" already exists in ${scope} config, in ${place.file.path}.`, [
      'Pass --replace to overwrite it.',
    ]);
  }
  return { file: place.file, changes: [{ op: 'set', path: place.path, value: raw }] };
}

async function clientSecretFor(context: Context, server: NewServer, options: SaveOptions): Promise<string | undefined> {
  if (server.entry.type === 'stdio' || !server.entry.oauth?.clientId) {
    tell(context, [warning('--client-secret is ignored, because the server has no OAuth client ID.')]);
    return undefined;
  }
  if (context.env.MCP_CLIENT_SECRET) return context.env.MCP_CLIENT_SECRET;
  if (!isInteractive(context)) {
    throw new UserError('--client-secret needs a terminal to ask on, or the secret in MCP_CLIENT_SECRET.');
  }
  // Nobody should type a secret only to hear that the name is taken.
  additionEdit(loadConditions(context), server, options);
  const { secret } = await prompt(context, ({ askSecret }, terminal) => askSecret('OAuth client secret:', terminal));
  if (secret === '') throw new UserError('The client secret is empty.');
  return secret;
}
