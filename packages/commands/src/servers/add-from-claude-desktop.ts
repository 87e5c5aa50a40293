import {
  fieldsOf,
  isObject,
  isUserError,
  keyOf,
  maskEntry,
  objectAt,
  UserError,
  valueOf,
  type Conditions,
  type Config,
  type WritableScope,
} from '@mcpctl/core';
import { readDesktopConfig, transact } from '@mcpctl/store';
import type { Context } from '../context.ts';
import { loadConditions } from '../load.ts';
import { print, tell, warning } from '../terminal/output.ts';
import { isInteractive, prompt } from '../terminal/prompts.ts';
import { asStored, newServer, type NewServer } from './new-server.ts';
import { additionEdit, destination } from './addition.ts';
import { warnOfSecrets } from './save-servers.ts';
import { scopeFile } from '../wording/places.ts';

export async function addFromClaudeDesktop(context: Context, scope: WritableScope): Promise<number> {
  const config = readDesktopConfig(context);
  const conditions = loadConditions(context);
  const place = destination(conditions, scope);
  const offered = Object.entries(objectAt(config.value, ['mcpServers'])).flatMap(([name, given]) => {
    try {
      const server = newServer(name, isObject(given) ? asStored(given) : {});
      additionEdit(conditions, server, { scope, replace: true });
      return [server];
    } catch (error) {
      if (!isUserError(error)) throw error;
      tell(context, [warning(`${error.message} Skipped.`)]);
      return [];
    }
  });
  const picked = offered.length > 0 ? await pick(context, offered) : [];
  if (picked.length === 0) {
    print(context, [offered.length > 0 ? 'No servers were imported.' : `No MCP servers to import in ${config.path}.`]);
    return 0;
  }
  const { servers } = await transact(context, () => {
    const current = loadConditions(context);
    const renamed = withFreeNames(picked, current, scope);
    return { servers: renamed, edits: renamed.map((server) => additionEdit(current, server, { scope })) };
  });
  print(context, [
    ...servers.map(({ name, entry }) => `Added ${entry.type} MCP server ${name} to ${scope} config`),
    `File modified: ${scopeFile(place, scope, conditions.snapshot)}`,
  ]);
  for (const server of servers) warnOfSecrets(context, server, scope);
  return 0;
}

async function pick(context: Context, offered: readonly NewServer[]): Promise<NewServer[]> {
  if (!isInteractive(context)) {
    throw new UserError('Picking the servers to import needs a terminal. `mcpctl add-json` adds one without.');
  }
  const items = offered.map(({ name, entry }) => ({
    label: name,
    detail: fieldsOf(maskEntry(entry, 'listing'))[0]?.value ?? '',
  }));
  const indexes = await prompt(context, (dialog, terminal) =>
    dialog.pick({ title: 'Import from Claude Desktop', items }, terminal),
  );
  return offered.filter((_, index) => indexes.includes(index));
}

/** A name that is taken gets the first free suffix: `_1`, `_2` and so on. */
function withFreeNames(
  servers: readonly NewServer[],
  conditions: Conditions<Config>,
  scope: WritableScope,
): NewServer[] {
  const place = destination(conditions, scope);
  const isStored = (name: string): boolean => valueOf(keyOf(place, name)) !== undefined;
  const claimed = new Set(servers.map(({ name }) => name));
  return servers.map((server) => {
    if (!isStored(server.name)) return server;
    let suffix = 1;
    while (isStored(`${server.name}_${suffix}`) || claimed.has(`${server.name}_${suffix}`)) suffix++;
    claimed.add(`${server.name}_${suffix}`);
    return { ...server, name: `${server.name}_${suffix}` };
  });
}
