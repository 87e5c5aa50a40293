// The three keys: whether a server from `.mcp.json` may start.
import { decided, deciding, overruled, type Claim, type Fact } from './fact.ts';
import { isObject, isString } from '../json.ts';
import { changeSincePinned, pinsPath } from './pins.ts';
import { mistypedKey } from '../snapshot/settings-types.ts';
import { ALL, ENABLED, keyOf, namesIn, REJECTED, type Layer } from '../snapshot/settings.ts';
import type { Place, Snapshot } from '../snapshot/snapshot.ts';
import type { Trust } from './trust.ts';

export interface Approval {
  readonly state: 'approved' | 'changed' | 'pending' | 'rejected';
  readonly facts: readonly Fact[];
}

export interface ApprovalJudge {
  /** What `enableAllProjectMcpServers` says, in each file that sets it. */
  readonly blanket: readonly Fact[];
  /** Whatever may hold a rejection or a pin that cannot be read. While there is any, nothing is approved. */
  readonly unreadable: readonly Fact[];
  readonly approvalOf: (name: string, raw: unknown) => Approval;
}

/** Rejections match loosely, as Claude Code's tool names do. */
export function looseName(name: string): string {
  return name.replace(/[^\w-]/g, '_');
}

/** Whether a layer may grant anything here. Every layer may take away. */
export function mayGrant({ source }: Layer, snapshot: Snapshot, { trusted }: Trust): boolean {
  if (source === 'project') return trusted;
  return source !== 'local' || trusted || snapshot.localSettingsAreOwn;
}

/** Indexes the settings once, so that judging a server takes constant time. */
export function approvalJudge(snapshot: Snapshot, layers: readonly Layer[], trust: Trust): ApprovalJudge {
  const grant = (claim: Claim, layer: Layer, key: string): Fact => {
    const fact = decided(claim, keyOf(layer, key));
    if (mistypedKey(layer.file)) return { ...fact, outcome: 'unheard', reason: 'mistyped-file' };
    return mayGrant(layer, snapshot, trust) ? fact : { ...fact, outcome: 'unheard', reason: 'untrusted-folder' };
  };
  const rejections = indexByName(layers, REJECTED, looseName, (layer) => decided('rejects', keyOf(layer, REJECTED)));
  const approvals = indexByName(layers, ENABLED, String, (layer) => grant('approves', layer, ENABLED));
  const blanket = blanketFacts(layers, trust, (layer) => grant('approves-all', layer, ALL));
  const blanketBesideNamed = blanket.map((fact) =>
    fact.claim === 'cancels-approve-all' ? (overruled([fact], 'named-approval')[0] ?? fact) : fact,
  );
  const unreadable = unreadablePlaces(snapshot, layers).map((place) => decided('unreadable', place));

  const approvalOf = (name: string, raw: unknown): Approval => {
    const named = approvals.get(name) ?? [];
    const grants = [...named, ...(deciding(named).length > 0 ? blanketBesideNamed : blanket)];
    const rejected = rejections.get(looseName(name));
    if (rejected) return { state: 'rejected', facts: [...rejected, ...overruled(grants, 'rejection')] };
    if (unreadable.length > 0)
      return { state: 'pending', facts: [...unreadable, ...overruled(grants, 'unreadable-settings')] };
    if (deciding(grants).every(({ claim }) => claim === 'cancels-approve-all')) {
      return { state: 'pending', facts: grants };
    }
    if (!changeSincePinned(snapshot, name, raw)) return { state: 'approved', facts: grants };
    const pinned = decided('pins-another', { file: snapshot.pins, path: pinsPath(snapshot, name) });
    return { state: 'changed', facts: [pinned, ...overruled(grants, 'changed')] };
  };
  return { blanket, unreadable, approvalOf };
}

function indexByName(
  layers: readonly Layer[],
  key: string,
  normalize: (name: string) => string,
  factOf: (layer: Layer) => Fact,
): Map<string, Fact[]> {
  const index = new Map<string, Fact[]>();
  for (const layer of layers) {
    const names = new Set(namesIn(layer.values[key]).map(normalize));
    if (names.size === 0) continue;
    const fact = factOf(layer);
    for (const name of names) index.set(name, [...(index.get(name) ?? []), fact]);
  }
  return index;
}

/** A stronger value replaces a weaker one: across all sources in a trusted folder, else only within a source. */
function blanketFacts(layers: readonly Layer[], { trusted }: Trust, grant: (layer: Layer) => Fact): Fact[] {
  const setters = layers
    .filter(({ values }) => typeof values[ALL] === 'boolean')
    .map((layer) => ({
      source: layer.source,
      fact: layer.values[ALL] ? grant(layer) : decided('cancels-approve-all', keyOf(layer, ALL)),
    }));
  const facts = setters.flatMap(({ source, fact }, index) => {
    const rivals = (from: number, to?: number): Fact[] =>
      setters.slice(from, to).flatMap((other) => (trusted || other.source === source ? [other.fact] : []));
    // A `false` with no `true` to cancel says nothing.
    if (fact.claim !== 'approves-all' && rivals(0, index).every(({ claim }) => claim !== 'approves-all')) return [];
    return deciding(rivals(index + 1)).length > 0 ? overruled([fact], 'stronger-setting') : [fact];
  });
  const approves = deciding(facts).some(({ claim }) => claim === 'approves-all');
  return facts.filter(({ claim, outcome }) => !approves || claim === 'approves-all' || outcome !== 'decided');
}

function unreadablePlaces(snapshot: Snapshot, layers: readonly Layer[]): Place[] {
  const places = layers.flatMap((layer): Place[] => {
    if (layer.file.problem) return [layer];
    const rejected = layer.values[REJECTED] ?? [];
    if (!Array.isArray(rejected) && !isString(rejected)) return [keyOf(layer, REJECTED)];
    const denied = layer.values.deniedMcpServers ?? [];
    const isMistyped = layer.source === 'managed' && !Array.isArray(denied) && !isObject(denied);
    return isMistyped ? [keyOf(layer, 'deniedMcpServers')] : [];
  });
  return snapshot.pins.problem ? [...places, { file: snapshot.pins, path: [] }] : places;
}
