// Whether a server that a repository brings may start: what the settings' approvals and rejections say, and the pins.
import { isObject, isString } from '../json.ts';
import { pinFolders, pinsIn, pinsPath } from '../pins/pins-file.ts';
import { matches, pinsOf, type Pinning } from '../pins/pins.ts';
import type { ValidDefinition } from '../servers/definitions.ts';
import { isApprovedByPin } from '../servers/scopes.ts';
import type { Conditions } from '../snapshot/conditions.ts';
import { ALL, DENIED, ENABLED, keyOf, namesIn, REJECTED, type Layer } from '../snapshot/settings.ts';
import type { Place, Snapshot } from '../snapshot/snapshot.ts';
import { decided, deciding, overruled, type Claim, type Fact } from './fact.ts';

export interface Approval {
  readonly state: 'approved' | 'changed' | 'pending' | 'rejected';
  readonly facts: readonly Fact[];
  /** Whether it has pins, so that a change is noticed. */
  readonly isPinned: boolean;
  /** Whether it is approved, and the user has agreed to it as it stands, through mcpctl and since the last reset. */
  readonly isConfirmed?: boolean;
}

export interface ApprovalJudge {
  /** What `enableAllProjectMcpServers` says, in each file that sets it. */
  readonly blanket: readonly Fact[];
  /** Whatever may hold a rejection or a pin and cannot be read. While there is any, nothing is approved. */
  readonly unreadable: readonly Fact[];
  readonly approvalOf: (definition: ValidDefinition) => Approval;
}

/** Rejections match loosely, as Claude Code's tool names do. */
export function looseName(name: string): string {
  return name.replace(/[^\w-]/g, '_');
}

/** Indexes the settings once, so that judging a server takes constant time. */
export function approvalJudge({ snapshot, layers, trust }: Conditions, pinning: Pinning): ApprovalJudge {
  const rejections = indexByName(layers, REJECTED, 'rejects', looseName);
  const approvals = indexByName(layers, ENABLED, 'approves', String);
  const blanket = blanketFacts(layers, trust.trusted);
  const blanketBesideNamed = blanket.map((fact) =>
    fact.claim === 'cancels-approve-all' ? (overruled([fact], 'named-approval')[0] ?? fact) : fact,
  );
  const unreadable = unreadablePlaces(snapshot, layers).map((place) => decided('unreadable', place));

  const approvalOf = (definition: ValidDefinition): Approval => {
    const { name } = definition;
    const pins = pinsOf(snapshot, definition);
    const isPinned = pins.length > 0;
    const named = approvals.get(name) ?? [];
    const byKeys = [...named, ...(deciding(named).length > 0 ? blanketBesideNamed : blanket)];
    const grants = isApprovedByPin(definition) ? [] : byKeys;
    const rejected = rejections.get(looseName(name));
    if (rejected) return { state: 'rejected', isPinned, facts: [...rejected, ...overruled(grants, 'rejection')] };
    if (unreadable.length > 0) {
      return { state: 'pending', isPinned, facts: [...unreadable, ...overruled(grants, 'unreadable-settings')] };
    }

    const valid = isApprovedByPin(definition) ? pins.filter(({ withdrawn }) => !withdrawn) : pins;
    const isGranted = isApprovedByPin(definition)
      ? valid.length > 0
      : deciding(grants).some(({ claim }) => claim !== 'cancels-approve-all');
    if (!isGranted) return { state: 'pending', isPinned, facts: grants };
    const matching = valid.filter((pin) => matches(pin, definition, pinning));
    if (isPinned && matching.length === 0) {
      const facts = [decided('pins-another', pinsPlace(snapshot, name)), ...overruled(grants, 'changed')];
      return { state: 'changed', isPinned, facts };
    }
    const facts = isApprovedByPin(definition) ? [decided('pins', pinsPlace(snapshot, name))] : grants;
    return { state: 'approved', isPinned, isConfirmed: matching.some(({ withdrawn }) => !withdrawn), facts };
  };
  return { blanket, unreadable, approvalOf };
}

function pinsPlace(snapshot: Snapshot, name: string): Place {
  const folder = pinFolders(snapshot).find((each) => pinsIn(snapshot, each, name).length > 0) ?? '';
  return { file: snapshot.pins, path: pinsPath(snapshot, folder, name) };
}

/** What a layer says under a key, whether or not it counts here. */
function statementOf(
  layer: Layer,
  key: typeof ENABLED | typeof REJECTED | typeof ALL,
  claim: Claim,
): [value: unknown, Fact] {
  const { values, ignored } = layer;
  const fact = decided(claim, keyOf(layer, key));
  if (values[key] !== undefined || !ignored) return [values[key], fact];
  return [ignored.values[key], { ...fact, outcome: 'ignored', reason: ignored.reason }];
}

function indexByName(
  layers: readonly Layer[],
  key: typeof ENABLED | typeof REJECTED,
  claim: Claim,
  normalize: (name: string) => string,
): Map<string, Fact[]> {
  const index = new Map<string, Fact[]>();
  for (const layer of layers) {
    const [list, fact] = statementOf(layer, key, claim);
    for (const name of new Set(namesIn(list).map(normalize))) index.set(name, [...(index.get(name) ?? []), fact]);
  }
  return index;
}

/** A stronger value replaces a weaker one: across all sources in a trusted folder, else only within a source. */
function blanketFacts(layers: readonly Layer[], isTrusted: boolean): Fact[] {
  const setters = layers.flatMap((layer) => {
    const [value, fact] = statementOf(layer, ALL, layer.values[ALL] === false ? 'cancels-approve-all' : 'approves-all');
    return typeof value === 'boolean' ? [{ source: layer.source, fact }] : [];
  });
  const facts = setters.flatMap(({ source, fact }, index) => {
    const rivals = (from: number, to?: number): Fact[] =>
      setters.slice(from, to).flatMap((other) => (isTrusted || other.source === source ? [other.fact] : []));
    // A `false` with no `true` to cancel says nothing.
    if (fact.claim !== 'approves-all' && rivals(0, index).every(({ claim }) => claim !== 'approves-all')) return [];
    return deciding(rivals(index + 1)).length > 0 ? overruled([fact], 'stronger-setting') : [fact];
  });
  const approves = deciding(facts).some(({ claim }) => claim === 'approves-all');
  return facts.filter(({ claim, outcome }) => !approves || claim === 'approves-all' || outcome !== 'decided');
}

function unreadablePlaces({ state, pins }: Snapshot, layers: readonly Layer[]): Place[] {
  const inSettings = layers.flatMap((layer): Place[] => {
    if (layer.file.problem) return layer.file === state ? [] : [layer];
    const rejected = layer.values[REJECTED] ?? [];
    if (!Array.isArray(rejected) && !isString(rejected)) return [keyOf(layer, REJECTED)];
    const denied = layer.values[DENIED] ?? [];
    const isMistyped = layer.source === 'managed' && !Array.isArray(denied) && !isObject(denied);
    return isMistyped ? [keyOf(layer, DENIED)] : [];
  });
  return [...inSettings, ...[state, pins].filter(({ problem }) => problem).map((file) => ({ file, path: [] }))];
}
