// Where a server is, if it is not among those that load here.
import { dirname, join, relative } from 'node:path';
import {
  isObject,
  keyOf,
  objectAt,
  OPTIONAL_SOURCES,
  projectKey,
  serverLists,
  valueOf,
  type Place,
  type Plugin,
  shellWord,
  type Snapshot,
} from '@mcpctl/core';
import { readDisabledPlugins, readFile } from '@mcpctl/store';
import { possibleLists, unreadLists } from './unread-servers.ts';
import { someOf } from './wording/phrases.ts';
import { location } from './wording/places.ts';

const OTHER_CLIENTS_FILES = ['.vscode/mcp.json', '.cursor/mcp.json', '.gemini/settings.json'];

/** Sentences that say where the name is defined, and what to do. */
export function whereabouts(snapshot: Snapshot, name: string): string[] {
  const holding = (lists: readonly Place[]): Place[] =>
    lists.map((list) => keyOf(list, name)).filter((place) => isObject(valueOf(place)));
  const inMain = holding(mainCheckoutLists(snapshot));
  const { cwd, checkout = cwd, home } = snapshot.folders;
  const others = [...new Set([cwd, checkout, home])].flatMap((folder) =>
    OTHER_CLIENTS_FILES.flatMap((path) => possibleLists(join(folder, path))),
  );
  const unwrapped = snapshot.mcpFiles.map((file) => ({ file, path: [] }));
  const leftOut = OPTIONAL_SOURCES.filter((source) => !snapshot.sources.includes(source));
  return [
    ...inMain.map(
      (place) =>
        `The main checkout has it, at ${location(place)}, and this worktree does not. Commit it, or copy the file here.`,
    ),
    ...holding([...unreadLists(snapshot), ...unwrapped, ...others]).map(
      (place) =>
        `It is at ${location(place)}, where Claude Code never looks. Move it under "mcpServers" in ${join(checkout, '.mcp.json')}.`,
    ),
    ...holding(leftOut.flatMap((source) => serverLists(snapshot, source))).map(
      (place) => `It is at ${location(place)}, which --setting-sources leaves out.`,
    ),
    ...inDisabledPlugins(snapshot, name),
    ...inOtherFolders(snapshot, name, inMain),
  ];
}

/** A worktree has only the files of its own branch, and none that git ignores. */
function mainCheckoutLists({ folders: { checkout, project, covering } }: Snapshot): Place[] {
  if (checkout === undefined || checkout === project) return [];
  return covering.map((folder) => serversOf(join(project, relative(checkout, folder))));
}

function inDisabledPlugins(snapshot: Snapshot, name: string): string[] {
  const defines = ({ name: plugin, serverLists: lists }: Plugin): boolean =>
    lists
      .flatMap(({ file, path }) => Object.keys(objectAt(file.value, path)))
      .some((each) => [each, `plugin:${plugin}:${each}`].includes(name));
  return readDisabledPlugins(snapshot)
    .filter(defines)
    .map(({ id }) => `It belongs to the plugin ${id}, which is off. Run \`claude plugin enable ${shellWord(id)}\`.`);
}

function inOtherFolders(snapshot: Snapshot, name: string, named: readonly Place[]): string[] {
  const projects = objectAt(snapshot.state.value, ['projects']);
  const own = projectKey(snapshot, snapshot.folders.project);
  const seen = new Set([...snapshot.mcpFiles, ...named.map(({ file }) => file)].map(({ path }) => dirname(path)));
  const has = (list: Place): boolean => isObject(valueOf(keyOf(list, name)));
  const folders = Object.keys(projects).filter(
    (folder) =>
      (folder !== own && has({ file: snapshot.state, path: ['projects', folder, 'mcpServers'] })) ||
      (!seen.has(join(folder)) && has(serversOf(folder))),
  );
  if (folders.length === 0) return [];
  return [
    `It was added in ${someOf(folders, 3)}, and applies only there. Add it here too, or with \`-s user\` for every folder.`,
  ];
}

function serversOf(folder: string): Place {
  return { file: readFile('mcp', join(folder, '.mcp.json')), path: ['mcpServers'] };
}
