// Works out what a move would do, and whether it may, before anything is written.
import { unconfirmed } from '../approval/awaiting.ts';
import { decideAsClaudeCode } from '../approval/claude-view.ts';
import { decide, type Decision, type Server } from '../decide.ts';
import { applyEdits, type FileEdit } from '../edits/changes.ts';
import { removalEdits } from '../edits/choices.ts';
import { isObject, isString, valueAt } from '../json.ts';
import { literalSecretFields } from '../secrets/entry-secrets.ts';
import { isFromRepository, type WritableScope } from '../servers/scopes.ts';
import { isAt } from './is-at.ts';
import { isOfOneProject, relativePaths } from './scope-effects.ts';

export type MoveObstacle =
  | { readonly kind: 'unapproved' | 'approved-by-repository' }
  | { readonly kind: 'secrets'; readonly fields: readonly string[] }
  | { readonly kind: 'relative-paths'; readonly paths: readonly string[] }
  | { readonly kind: 'uncovers'; readonly other: Server };

export interface MovePlan {
  /** The addition comes first, so that the entry is never in neither place. */
  readonly edits: readonly FileEdit[];
  readonly after: Decision;
  /** The server in its new scope, unless `--setting-sources` leaves that out. */
  readonly moved?: Server;
  readonly obstacle?: MoveObstacle;
}

export function planMove(before: Decision, server: Server, to: WritableScope, addition: FileEdit): MovePlan {
  const edits = [addition, ...removalEdits(before, server.name, server)];
  const after = decide(applyEdits(before.snapshot, edits));
  const moved = after.candidates.findLast(({ name, scope }) => name === server.name && scope === to);
  return { edits, after, moved, obstacle: obstacleTo(before, after, server, to) };
}

function obstacleTo(before: Decision, after: Decision, server: Server, to: WritableScope): MoveObstacle | undefined {
  // The user's own servers need no approval, so a move would be a way around it.
  if (server.approval && server.approval.state !== 'approved') return { kind: 'unapproved' };
  if (unconfirmed(before, [server]).get(server) === 'repository') return { kind: 'approved-by-repository' };
  const fields = isFromRepository({ scope: to }) ? secretFields(server) : [];
  if (fields.length > 0) return { kind: 'secrets', fields };
  const paths = isOfOneProject(to) ? [] : relativePaths(server, before);
  if (paths.length > 0) return { kind: 'relative-paths', paths };
  const uncovered = (was: Decision, now: Decision): Server | undefined => {
    const [old, winner] = [was, now].map(({ servers }) => servers.find(({ name }) => name === server.name));
    const isOther = winner && winner.scope !== to && !(old && isAt(old, winner));
    return isOther && isFromRepository(winner) && winner.approval?.state === 'approved' ? winner : undefined;
  };
  // Plain `claude` knows no pins, so it would start a changed server too.
  const other =
    uncovered(before, after) ?? uncovered(decideAsClaudeCode(before.snapshot), decideAsClaudeCode(after.snapshot));
  return other && { kind: 'uncovers', other };
}

/** An entry moves as it is written, so the fields that Claude Code ignores count too. */
function secretFields({ entry, raw }: Server): string[] {
  const ignored = (value: unknown, read: unknown, path: readonly string[]): string[] => {
    if (isString(value)) {
      const env = { [path.at(-1) ?? '']: value };
      const isSecret =
        read === undefined && literalSecretFields({ type: 'stdio', command: '', args: [], env }).length > 0;
      return isSecret ? [path.join('.')] : [];
    }
    if (Array.isArray(value)) return read === undefined ? value.flatMap((item) => ignored(item, undefined, path)) : [];
    return Object.entries(isObject(value) ? value : {}).flatMap(([key, each]) =>
      ignored(each, valueAt(read, [key]), [...path, key]),
    );
  };
  return [...new Set([...literalSecretFields(entry), ...ignored(raw, entry, [])])];
}
