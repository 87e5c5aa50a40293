// What `add`, `add-json` and `add-from-claude-desktop` share: the checks, and the write.
import {
  literalSecretFields,
  SCOPES,
  UserError,
  type Conditions,
  type Config,
  type FileEdit,
  type WritableScope,
} from '@mcpctl/core';
import { transact } from '@mcpctl/store';
import { warnOf } from '../doctor/finding.ts';
import { notStrictJson } from '../doctor/files.ts';
import type { Context } from '../context.ts';
import { loadConditions } from '../load.ts';
import { onDemand } from '../on-demand.ts';
import { tell, warning } from '../terminal/output.ts';
import { commandFor } from '../wording/phrases.ts';
import { scopeFile } from '../wording/places.ts';
import { additionEdit, type Target } from './addition.ts';
import type { NewServer } from './new-server.ts';
import { storedEntries } from './stored-entries.ts';

export interface SaveOptions {
  /** By default `local`, or with `replace` the one scope that has the name. */
  readonly scope?: WritableScope;
  /** Overwrite an entry of the same name. */
  readonly replace?: boolean;
  /** Take an OAuth client secret from `MCP_CLIENT_SECRET` or a prompt. */
  readonly clientSecret?: boolean;
}

type Command = 'add' | 'add-json';

const takeClientSecret = onDemand('takeClientSecret', () => import('./client-secret.ts'));

/** Stores one server, and gives its scope and its file as messages name it. */
export async function saveServer(
  context: Context,
  command: Command,
  server: NewServer,
  options: SaveOptions,
): Promise<{ scope: WritableScope; file: string }> {
  const plan = (): { conditions: Conditions<Config>; scope: WritableScope; edit: FileEdit } => {
    const conditions = loadConditions(context);
    const target = targetFor(conditions, command, server.name, options);
    return { conditions, scope: target.scope, edit: additionEdit(conditions, server, target) };
  };
  const secretEdits = options.clientSecret ? await takeClientSecret(context, server, plan) : undefined;
  const { conditions, scope, edit } = await transact(context, () => {
    const planned = plan();
    return { ...planned, edits: [...(secretEdits?.(planned.scope, planned.conditions) ?? []), planned.edit] };
  });
  warnOf(context, conditions, [notStrictJson]);
  warnOfSecrets(context, server, scope);
  return { scope, file: scopeFile({ file: edit.file, path: [] }, scope, conditions.snapshot) };
}

export function warnOfSecrets(context: Context, { name, entry }: NewServer, scope: WritableScope): void {
  const fields = SCOPES[scope].owner === 'repository' ? literalSecretFields(entry) : [];
  if (fields.length === 0) return;
  tell(context, [
    warning(`"${name}" has a secret in ${fields.join(', ')}, and .mcp.json is meant to be shared.`),
    '  Before you commit it, refer to a variable in its place, as ${NAME}.',
  ]);
}

/** A replacement goes where the old entry is, since a second copy would only hide it, or be hidden by it. */
function targetFor(
  { snapshot }: Conditions<Config>,
  command: Command,
  name: string,
  { scope, replace }: SaveOptions,
): Target {
  if (scope !== undefined || !replace) return { scope: scope ?? 'local', replace };
  const holders = storedEntries(snapshot, name);
  if (holders.length > 1) {
    const commands = holders.map((each) => `${commandFor(command, name, '--replace', `-s ${each.scope}`)} …`);
    throw new UserError(`MCP server "${name}" exists in several scopes. Say which one to replace:`, commands);
  }
  return { scope: 'local', ...holders[0], replace };
}
