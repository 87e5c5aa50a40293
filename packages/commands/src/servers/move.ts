import {
  isAt,
  planMove,
  scopeEffects,
  UserError,
  type Decision,
  type MovePlan,
  type Server,
  type WritableScope,
} from '@mcpctl/core';
import { transact } from '@mcpctl/store';
import type { Context } from '../context.ts';
import { FILE_CHECKS } from '../doctor/checks.ts';
import { warnOf } from '../doctor/finding.ts';
import { load } from '../load.ts';
import { print, tell } from '../terminal/output.ts';
import { commandFor } from '../wording/phrases.ts';
import { location } from '../wording/places.ts';
import { whereSaved } from '../wording/writes.ts';
import { additionEdit } from './addition.ts';
import { cannotMove, moveNotes, moveRefusal } from './move-output.ts';
import { findStoredEntry, storedEntries } from './stored-entries.ts';

export interface MoveOptions {
  readonly to: WritableScope;
  /** Default: the one scope that has the name. */
  readonly from?: WritableScope;
}

/** Tokens and client secrets are stored by name, URL and headers, whatever the scope, so they need no moving. */
export async function move(context: Context, name: string, options: MoveOptions): Promise<number> {
  const { to } = options;
  const { before, server, plan, written } = await transact(context, () => {
    const decision = load(context);
    const source = findSource(decision, name, options);
    const planned = source.scope === to ? undefined : checkedPlan(decision, source, to);
    return { before: decision, server: source, plan: planned, edits: planned?.edits ?? [] };
  });
  if (!plan) {
    print(context, [`MCP server ${name} is already in ${to} config, at ${location(server)}`]);
    return 0;
  }
  print(context, [`Moved MCP server ${name} from ${server.scope} config to ${to} config`, ...whereSaved({ written })]);
  tell(context, moveNotes(scopeEffects(server, to, before), plan));
  warnOf(context, before, FILE_CHECKS);
  return 0;
}

function findSource(decision: Decision, name: string, { to, from }: MoveOptions): Server {
  const entries = storedEntries(decision.snapshot, name);
  const taken = entries.find(({ scope }) => scope === to);
  if (taken && from !== to && entries.length > 1) {
    throw cannotMove(name, `${to} config already has a server of that name, at ${location(taken)}`, [
      `To replace it, first run \`${commandFor('remove', name, `-s ${to}`)}\`.`,
    ]);
  }
  const commandWith = (scope: WritableScope): string => commandFor('move', name, `-s ${to}`, `--from ${scope}`);
  const stored = findStoredEntry(decision, name, { verb: 'move', only: from, commandWith });
  const server = decision.candidates.find((each) => isAt(each, stored));
  if (server) return server;
  const invalid = decision.invalid.find((each) => isAt(each, stored));
  throw new UserError(
    `Cannot move "${name}": it is skipped, at ${location(stored)}${invalid ? `: ${invalid.problem}` : ''}.`,
  );
}

function checkedPlan(decision: Decision, server: Server, to: WritableScope): MovePlan {
  const plan = planMove(decision, server, to, additionEdit(decision, server, { scope: to }));
  if (plan.obstacle) throw moveRefusal(plan.obstacle, server, decision);
  return plan;
}
