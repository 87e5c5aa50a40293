import type { Context } from '../context.ts';
import { findProjectServers } from '../find-server.ts';
import { print } from '../terminal/output.ts';
import { saveChoices } from './save-choices.ts';
import { whereSaved } from '../wording/writes.ts';

export async function reject(context: Context, names: readonly string[]): Promise<number> {
  const saved = await saveChoices(context, (decision) => ({
    reject: findProjectServers(decision, names),
  }));
  print(context, [...(saved.choices.reject ?? []).map(({ name }) => `Rejected ${name}`), ...whereSaved(saved)]);
  return 0;
}
