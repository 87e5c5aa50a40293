// What `run` and the policy helper both do before Claude Code starts: pin, release, and work out what to block.
import { join } from 'node:path';
import {
  decide,
  escapeControls,
  gatePolicy,
  hookSwitch,
  joinPolicies,
  listingPolicy,
  pinEdit,
  pinnedByGate,
  releaseEdit,
  withGate,
  type Decision,
  type GateOptions,
  type GatePolicy,
  type JsonObject,
} from '@mcpctl/core';
import { revisionReader, snapshotReader, transact } from '@mcpctl/store';
import type { Context } from '../context.ts';
import { loadEvenIfBroken } from '../load.ts';
import { orWarn } from '../terminal/or-warn.ts';
import { styled, tell } from '../terminal/output.ts';
import { MOST_ANNOUNCED, opaqueReasons } from '../wording/holds.ts';
import { someOf } from '../wording/phrases.ts';
import type { ClaudeArguments } from './claude-arguments.ts';
import { hookCommand } from './hook-command.ts';
import { releaseHoldsAbove } from './store-holds.ts';

/** Claude Code makes a worktree from the first of these that exists, or as its settings say. */
const WORKTREE_BASES = ['origin/HEAD', 'HEAD'];
const PULL_REQUEST = /^#\d|^https?:/;

export interface Gate {
  readonly decision: Decision;
  readonly policy: GatePolicy;
  /** Why no list of servers is enough, so that only those given on the command line may start. */
  readonly sealedBecause: readonly string[];
  /** Some settings with the gate's joined to them. */
  readonly settingsWith: (own: JsonObject) => JsonObject;
}

export async function closeGate(
  context: Context,
  loaded: Decision,
  launch: ClaudeArguments,
  options: GateOptions = {},
): Promise<Gate> {
  const { use, worktree } = launch;
  const isSession = use === 'session' || use === 'resumed-session';
  const decision = isSession ? await pinAndRelease(context, loaded, options) : loaded;
  const others = worktree === undefined ? [] : worktreeDecisions(context, decision, worktree);
  const policy =
    use === 'listing'
      ? listingPolicy(decision)
      : joinPolicies([decision, ...others].map((each) => gatePolicy(each, options)));
  const sealedBecause = [
    ...opaqueReasons(policy),
    ...(PULL_REQUEST.test(worktree ?? '') ? ['the pull request for the worktree is not fetched yet'] : []),
  ];
  // One more than is named, to show that there are others.
  const announced = policy.waiting.slice(0, MOST_ANNOUNCED + 1).map(escapeControls);
  const hook = hookCommand(context, decision.snapshot.folders, announced);
  const settingsWith = (own: JsonObject): JsonObject =>
    isSession ? withGate({ ...own, ...hookSwitch(decision) }, policy, hook) : withGate(own, policy);
  return { decision, policy, sealedBecause, settingsWith };
}

/** A home folder that cannot be written, as in some containers, is no reason to keep `claude` from starting. */
async function pinAndRelease(context: Context, loaded: Decision, options: GateOptions): Promise<Decision> {
  // The plan is asked for again only if a file has changed, and most launches have nothing to write.
  let current: Decision | undefined = loaded;
  const saved = await orWarn(context, 'a change to the approved servers may go unnoticed.', () =>
    transact(context, () => {
      const decision = current ?? loadEvenIfBroken(context);
      current = undefined;
      const { first, again } = pinnedByGate(decision, options);
      return { first, edits: [pinEdit(decision, { pin: [...first, ...again] }), releaseEdit(decision)] };
    }),
  );
  if (saved && saved.first.length > 0) {
    const names = saved.first.map(({ name }) => name);
    tell(context, [
      [styled('dim', `mcpctl: pinned as they stand, since your settings approve them: ${someOf(names, 8)}`)],
    ]);
  }
  await releaseHoldsAbove(context, loaded.snapshot);
  return saved?.written.length === 0 && saved.first.length === 0 ? loaded : loadEvenIfBroken(context);
}

/** What the worktree may hold: any of its possible bases, or what is there already under its name. */
function worktreeDecisions(context: Context, { snapshot: { folders } }: Decision, name: string): Decision[] {
  if (folders.checkout === undefined) return [];
  const reader = snapshotReader(context, context);
  const atRevision = revisionReader(context, reader);
  const existing =
    name === ''
      ? []
      : [...new Set([name, name.replaceAll('/', '+')])].map((each) =>
          reader.inFolder(join(folders.project, '.claude', 'worktrees', each)),
        );
  const bases = [...new Set([folders.checkout, folders.project])].flatMap((root) =>
    WORKTREE_BASES.flatMap((base) => atRevision(root, base) ?? []),
  );
  return [...bases, ...existing.filter((each) => each.folders.checkout === each.folders.cwd)].map((snapshot) =>
    decide(snapshot),
  );
}
