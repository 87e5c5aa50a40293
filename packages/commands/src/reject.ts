import type { Context } from './context.ts';
import { findProjectServers } from './find-server.ts';
import { print } from './output.ts';
import { saveChoices, whereSaved } from './save-choices.ts';

export async function reject(context: Context, names: readonly string[]): Promise<number> {
  const { choices, written } = await saveChoices(context, (decision) => ({
    reject: findProjectServers(decision, names),
  }));
  print(context, [...(choices.reject ?? []).map(({ name }) => `Rejected ${name}`), ...whereSaved(written)]);
  return 0;
}
