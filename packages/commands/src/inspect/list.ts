import type { Context } from '../context.ts';
import { load } from '../load.ts';
import { showServers, type ListOptions } from './listing.ts';

export function list(context: Context, options: ListOptions): Promise<number> {
  return showServers(context, load(context), options);
}
