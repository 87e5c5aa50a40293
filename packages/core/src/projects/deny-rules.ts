// The `deniedMcpServers` rules in the user's settings that stop servers in every project.
import { decide, type Decision, type Server } from '../decide.ts';
import { applyChanges, type FileEdit } from '../edits/changes.ts';
import { arrayAt, isAmong, isString, objectAt, stringAt, type JsonObject } from '../json.ts';
import { targetRule } from '../policy/rules.ts';
import { urlMatcher } from '../policy/url-pattern.ts';
import { parseEntry, type Entry } from '../servers/entry.ts';
import { DENIED } from '../snapshot/settings.ts';
import { mapFiles, type ConfigFile } from '../snapshot/snapshot.ts';
import { contains, isMatch, shownTarget, targetContains, unmaskedTarget } from './matching.ts';
import { sightingsIn, type Sighting } from './sightings.ts';

export interface BlockPlan {
  readonly found: readonly Sighting[];
  /** Those that the settings do not have yet. */
  readonly rules: readonly JsonObject[];
  /** Servers that the text does not find, and that the new rules stop too. */
  readonly alsoCaught: readonly Sighting[];
  /** Servers that the text finds, and that the rules would not stop. */
  readonly missed: readonly Sighting[];
}

export function planBlock(decisions: readonly Decision[], user: ConfigFile, text: string): BlockPlan {
  const isFound = (server: Sighting['server']): server is Server => server.entry !== undefined && isMatch(server, text);
  const wanted = decisions.flatMap(({ candidates }) => candidates.filter(isFound)).map(ruleFor);
  const isPresent = isAmong(arrayAt(user.value, [DENIED]));
  const rules = [...new Map(wanted.map((rule) => [JSON.stringify(rule), rule])).values()].filter(
    (rule) => !isPresent(rule),
  );
  const edit: FileEdit = { file: user, changes: [{ op: 'include', path: [DENIED], items: rules }] };
  const after = decideAfter(edit, decisions);
  const before = new Map(after.map((each, index) => [each, decisions[index]]));
  const isDenied = ({ name, scope, entry }: Sighting['server'], decision?: Decision): boolean =>
    Boolean(
      entry &&
      decision?.blockedBy(name, scope, entry).some(({ claim, file }) => claim === 'denies' && file.path === user.path),
    );
  return {
    found: sightingsIn(decisions, isFound),
    rules,
    alsoCaught: sightingsIn(
      after,
      (server, decision) => !isFound(server) && isDenied(server, decision) && !isDenied(server, before.get(decision)),
    ),
    missed: sightingsIn(after, (server, decision) => isFound(server) && !isDenied(server, decision)),
  };
}

/** Takes back the rules of the servers that the text finds, and those that hold the text. A pattern is never ours. */
export function planUnblock(
  decisions: readonly Decision[],
  user: ConfigFile,
  text: string,
): { rules: unknown[]; edits: FileEdit[]; stillBlocked: Sighting[] } {
  const found = decisions.flatMap(({ candidates }) => candidates.filter((server) => isMatch(server, text)));
  const isOfFound = isAmong(found.flatMap(({ name, entry }) => [{ serverName: name }, targetRule(entry)]));
  const holdsText = (rule: unknown): boolean => {
    const entry = entryOf(rule);
    return entry ? targetContains({ entry }, text) : contains(stringAt(rule, ['serverName']) ?? '', text);
  };
  const rules = arrayAt(user.value, [DENIED]).filter(
    (rule) => !stringAt(rule, ['serverUrl'])?.includes('*') && (isOfFound(rule) || holdsText(rule)),
  );
  const edit: FileEdit = { file: user, changes: [{ op: 'exclude', path: [DENIED], items: rules }] };
  const stillBlocked = sightingsIn(
    decideAfter(edit, decisions),
    (server) => server.entry !== undefined && server.state === 'blocked' && isMatch(server, text),
  );
  return { rules, edits: [edit], stillBlocked };
}

/** What a rule goes by, and its value without secrets: the user may have written it. */
export function ruleText(rule: unknown): [kind: string, value: string] {
  const entry = entryOf(rule);
  if (!entry) return ['by name', stringAt(rule, ['serverName']) ?? ''];
  return [entry.type === 'stdio' ? 'by command' : 'by URL', shownTarget({ entry })];
}

/** The edit is made once, so that the projects share its list and the rules are indexed once. */
function decideAfter({ file, changes }: FileEdit, decisions: readonly Decision[]): Decision[] {
  const value = applyChanges(file, changes);
  return decisions.map(({ snapshot }) =>
    decide(mapFiles(snapshot, (each) => (each.path === file.path ? { ...each, value } : each))),
  );
}

function ruleFor(server: Server): JsonObject {
  const { name, entry, raw } = server;
  const { command, args, url } = objectAt(raw, []);
  // A variable, or a plugin's folder, may have another value tomorrow or in another project.
  const mayVary = [command, args, url].flat().some((word) => isString(word) && word.includes('${'));
  const holdsSecret = shownTarget(server) !== unmaskedTarget(entry);
  const canBeExact = !mayVary && !holdsSecret && (entry.type === 'stdio' || matchesItself(entry.url));
  return canBeExact ? targetRule(entry) : { serverName: name };
}

/** In a rule, a URL is read as a pattern. */
function matchesItself(url: string): boolean {
  return !url.includes('*') && urlMatcher([[url, true]], 'deny')(url).length > 0;
}

function entryOf(rule: unknown): Entry | undefined {
  const url = stringAt(rule, ['serverUrl']);
  const [command, ...args] = arrayAt(rule, ['serverCommand']);
  return parseEntry(url === undefined ? { command, args } : { type: 'http', url }).entry;
}
