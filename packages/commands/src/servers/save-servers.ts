// What `add`, `add-json` and `add-from-claude-desktop` share: the checks, and the write.
import {
  launchOf,
  literalSecretFields,
  SCOPES,
  UserError,
  type Conditions,
  type Config,
  type FileEdit,
  type WritableScope,
} from '@mcpctl/core';
import { clientSecretEdit, readCredentials, transact } from '@mcpctl/store';
import { warnOf } from '../doctor/finding.ts';
import { notStrictJson } from '../doctor/files.ts';
import type { Context } from '../context.ts';
import { loadConditions } from '../load.ts';
import { tell, warning } from '../terminal/output.ts';
import { isInteractive, prompt } from '../terminal/prompts.ts';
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
  const secret = options.clientSecret ? await clientSecretFor(context, server, plan) : undefined;
  const { conditions, scope, edit } = await transact(context, () => {
    const planned = plan();
    const edits = [planned.edit];
    const launch = secret === undefined ? undefined : launchOf({ ...server, scope: planned.scope }, planned.conditions);
    if (secret !== undefined && launch && launch.type !== 'stdio') {
      edits.unshift(clientSecretEdit(readCredentials(context), launch, secret));
    }
    return { ...planned, edits };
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

async function clientSecretFor(context: Context, server: NewServer, check: () => unknown): Promise<string | undefined> {
  if (server.entry.type === 'stdio' || !server.entry.oauth?.clientId) {
    tell(context, [warning('--client-secret is ignored, because the server has no OAuth client ID.')]);
    return undefined;
  }
  if (context.env.MCP_CLIENT_SECRET) return context.env.MCP_CLIENT_SECRET;
  if (!isInteractive(context)) {
    throw new UserError('--client-secret needs a terminal to ask on, or the secret in MCP_CLIENT_SECRET.');
  }
  // Nobody should type a secret only to hear that the name is taken.
  check();
  const { secret } = await prompt(context, ({ askSecret }, terminal) => askSecret('OAuth client secret:', terminal));
  if (secret === '') throw new UserError('The client secret is empty.');
  return secret;
}
