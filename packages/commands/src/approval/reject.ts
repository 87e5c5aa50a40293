import { isFromRepository, type WritableScope } from '@mcpctl/core';
import type { Context } from '../context.ts';
import { findRepositoryServers } from '../find-server.ts';
import { print, tell, warning } from '../terminal/output.ts';
import { whereSaved } from '../wording/writes.ts';
import { saveChoices } from './save-choices.ts';

export async function reject(context: Context, names: readonly string[], scope?: WritableScope): Promise<number> {
  const saved = await saveChoices(context, (decision) => ({ reject: findRepositoryServers(decision, names), scope }));
  print(context, [...[...new Set(names)].map((name) => `Rejected ${name}`), ...whereSaved(saved)]);
  const caught = saved.after.candidates.filter(
    (server, index) =>
      !isFromRepository(server) && server.state === 'blocked' && saved.before.candidates[index]?.state !== 'blocked',
  );
  tell(
    context,
    caught.map(({ name, scope: its }) =>
      warning(`the deny rule for "${name}" also stops your ${its} server of that name.`),
    ),
  );
  return 0;
}
