// The folders and files of a commit, fetched as they are asked for. A start of git costs as much as thousands of small
// objects, and listing a large repository far more, so each start also brings what is likely to be asked for next.
import { git, type Repository } from './git.ts';
import { readObjects } from './objects.ts';

export interface TreeEntry {
  readonly kind: 'file' | 'folder' | 'link' | 'repository';
  readonly object: string;
}

/** Paths are given as their names from the top of the checkout, and no link is followed. */
export interface Commit {
  readonly top: TreeEntry;
  /** Nothing if git does not have the object, as in a partial clone. `goal` is the path that the caller is heading for. */
  contentOf(entry: TreeEntry, path: readonly string[], goal?: readonly string[]): Buffer | undefined;
  childrenOf(folder: TreeEntry, path: readonly string[], goal?: readonly string[]): Children | undefined;
}

type Children = ReadonlyMap<string, TreeEntry>;

const KINDS: Readonly<Record<string, TreeEntry['kind']>> = { 40000: 'folder', 120000: 'link', 160000: 'repository' };
const ALWAYS_READ = ['.mcp.json', '.claude', '.claude/settings.json', '.claude/settings.local.json'];
const LIKELY_READ = /(?:\.mcp\.json|settings[\w.]*\.json|agents\/.+\.md|\.claude-plugin\/\w+\.json)$/;
/** Past this many starts of git for single paths, the whole commit is listed. */
const MOST_SINGLE_FETCHES = 8;

/** Nothing if the name is not that of a commit here. It reaches git on standard input, so it cannot be taken for a flag. */
export function readCommit(repository: Repository, checkout: string, name: string): Commit | undefined {
  if (name === '' || /[\0\r\n]/.test(name)) return undefined;
  const contents = new Map<string, Buffer | undefined>();
  const fetch = (names: readonly string[]): (string | undefined)[] => {
    const objects = readObjects(repository, checkout, names);
    for (const found of objects) if (found) contents.set(found.id, found.content);
    return objects.map((found) => found?.id);
  };
  const [commit] = fetch([`${name}^{commit}`, `${name}^{tree}`, ...ALWAYS_READ.map((path) => `${name}:${path}`)]);
  const top = commit && /^tree (\w+)/.exec(String(contents.get(commit)))?.[1];
  if (!top) return undefined;

  const listed = new Set<string>();
  const likelyUnder = (folder: string): string[] => {
    if (listed.has(folder) || listed.has('')) return [];
    listed.add(folder);
    const listing = String(git(repository, checkout, ['ls-tree', '-r', '-t', '-z', `${commit}:${folder}`]) ?? '');
    return [...listing.matchAll(/(\d+) \w+ (\w+)\t([^\0]+)\0/g)].flatMap(([, mode, object = '', path = '']) =>
      mode === '040000' || mode === '120000' || LIKELY_READ.test(path) ? [object] : [],
    );
  };
  let fetches = 0;
  const likelyAfter = (path: readonly string[], goal: readonly string[]): string[] => {
    if (++fetches > MOST_SINGLE_FETCHES) return likelyUnder('');
    const claude = path.indexOf('.claude');
    if (claude >= 0) return likelyUnder(path.slice(0, claude + 1).join('/'));
    const folders = goal.slice(path.length, -1).map((_, index) => goal.slice(0, path.length + index + 1).join('/'));
    return folders.filter((folder) => !/[\0\r\n]/.test(folder)).map((folder) => `${commit}:${folder}`);
  };
  const contentOf: Commit['contentOf'] = ({ object }, path, goal = []) => {
    if (!contents.has(object)) {
      contents.set(object, undefined);
      // The object comes first and alone if need be: in a partial clone, git gives up at the first that it lacks.
      const likely = likelyAfter(path, goal).filter((each) => !contents.has(each));
      if (fetch([object, ...likely]).length === 0 && likely.length > 0) fetch([object]);
    }
    return contents.get(object);
  };

  const folders = new Map<string, Children | undefined>();
  return {
    top: { kind: 'folder', object: top },
    contentOf,
    childrenOf: (folder, path, goal) => {
      if (!folders.has(folder.object)) {
        const content = contentOf(folder, path, goal);
        folders.set(folder.object, content && entriesIn(content, top.length / 2));
      }
      return folders.get(folder.object);
    },
  };
}

/** A tree object is a run of `MODE NAME\0`, each followed by the bytes of an object's name. */
function entriesIn(tree: Buffer, nameBytes: number): Children {
  const entries = new Map<string, TreeEntry>();
  for (let start = 0, end = tree.indexOf(0); end >= 0; start = end + 1 + nameBytes, end = tree.indexOf(0, start)) {
    const space = tree.indexOf(' ', start);
    entries.set(tree.toString('utf8', space + 1, end), {
      kind: KINDS[Number(tree.toString('latin1', start, space))] ?? 'file',
      object: tree.toString('hex', end + 1, end + 1 + nameBytes),
    });
  }
  return entries;
}
