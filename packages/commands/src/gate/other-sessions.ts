import { outputOf } from '@mcpctl/connect/foreground';
import { isObject, isString, UserError, type JsonObject } from '@mcpctl/core';
import { isFolder } from '@mcpctl/store';
import type { Context } from '../context.ts';
import { opaqueReasons } from '../wording/holds.ts';
import { storeHolds } from './store-holds.ts';

/** `attach` and `respawn` take no `--settings`, and their sessions may be anywhere. So servers are held where each is. */
export async function holdForSessions(
  context: Context,
  claude: string,
  [, ...words]: readonly string[],
): Promise<void> {
  const { env, cwd, platform } = context;
  const sessions = parseSessions(
    await outputOf({ command: claude, args: ['agents', '--json', '--all'], env, cwd, platform }),
  );
  const isMeant = ({ id, name, sessionId }: JsonObject): boolean =>
    words.some(
      (word) => word === '--all' || [id, name, sessionId].some((each) => isString(each) && each.startsWith(word)),
    );
  const folders = sessions
    .filter((session) => session.kind !== 'interactive' && isMeant(session))
    .map((session) => session.cwd)
    .filter(isString);
  for (const folder of new Set(folders.length > 0 ? folders.filter(isFolder) : [cwd])) {
    const reasons = opaqueReasons((await storeHolds({ ...context, cwd: folder })).policy);
    if (reasons.length > 0) {
      throw new UserError(`Cannot tell which servers to hold for the session in ${folder}.`, reasons);
    }
  }
}

function parseSessions(output: string): JsonObject[] {
  try {
    return [JSON.parse(output) as unknown].flat().filter(isObject);
  } catch {
    throw new UserError('Cannot tell where the session is, because `claude agents --json` gave no list.');
  }
}
