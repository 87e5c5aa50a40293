// Files that Claude Code, or we, cannot use.
import {
  isEnabled,
  isObject,
  mistypedKey,
  serverLists,
  settingsFilesOf,
  valueOf,
  type Conditions,
  type Config,
  type ConfigFile,
  type Decision,
} from '@mcpctl/core';
import { lineOf } from '@mcpctl/store';
import type { Finding } from './finding.ts';

/** Each file once: in the home folder, the user's settings are the project's too. */
export function configFilesOf({ snapshot }: Conditions<Config>): ConfigFile[] {
  const mcpFiles = snapshot.sources.includes('project') ? snapshot.mcpFiles : [];
  const files = [...settingsFilesOf(snapshot), ...mcpFiles, snapshot.managedMcp].filter(({ exists }) => exists);
  return [...new Map(files.map((file) => [file.path, file])).values()];
}

export function brokenSettings({ unreadable, snapshot }: Decision): Finding[] {
  const files = new Map([snapshot.state, ...unreadable.map(({ file }) => file)].map((file) => [file.path, file]));
  return [...files.values()].flatMap((file) => broken(file, 'no project server starts until it is fixed'));
}

/** An agent or plugin file of the repository's, in which Claude Code may find servers that we cannot. */
export function brokenSources({ snapshot }: Decision): Finding[] {
  const files = new Map(snapshot.brokenSources.map((file) => [file.path, file]));
  return [...files.values()]
    .flatMap((file) => broken(file, 'no server from it starts behind the gate'))
    .map((finding) => ({ ...finding, check: 'broken-source' }));
}

export function packedBundles({ snapshot, layers }: Decision): Finding[] {
  return snapshot.plugins
    .filter((plugin) => isEnabled(plugin, layers))
    .flatMap(({ id, packedBundles: bundles }) =>
      bundles.map(({ place, bundle }): Finding => ({
        check: 'broken-source',
        severity: 'note',
        place,
        message: `the plugin ${id} has a server in the bundle ${bundle}, which Claude Code has not unpacked yet, so it is not shown`,
        remedy: 'Run `claude mcp list` once.',
      })),
    );
}

export function brokenServerFiles(decision: Decision): Finding[] {
  const files = configFilesOf(decision).filter((file) => file.kind === 'mcp' || file === decision.snapshot.managedMcp);
  return files.flatMap((file) => broken(file, 'its servers are not loaded'));
}

export function notStrictJson(conditions: Conditions<Config>): Finding[] {
  return configFilesOf(conditions).flatMap((file): Finding[] => {
    if (!file.notStrict) return [];
    const { what, line } = file.notStrict;
    return [
      {
        check: 'not-strict-json',
        severity: 'problem',
        place: { file, path: [] },
        line,
        message: `a ${what} makes this file not strict JSON, so Claude Code will not load any of it`,
        remedy: what === 'comment' ? 'Remove its comments.' : 'Run `mcpctl doctor --fix`.',
      },
    ];
  });
}

export function mistypedSettings(decision: Decision): Finding[] {
  const finding = (file: ConfigFile, path: readonly string[], message: string): Finding => {
    const place = { file, path };
    return {
      check: 'mistyped-setting',
      severity: 'problem',
      place,
      line: lineOf(place),
      message,
      remedy: 'Correct the value.',
    };
  };
  const mistypedLists = decision.unreadable.filter(({ file }) => !file.problem);
  return [
    ...mistypedLists.map(({ file, path }) =>
      finding(file, path, `"${path.at(-1)}" must be a list; no project server starts until it is one`),
    ),
    ...configFilesOf(decision).flatMap((file) => {
      const key = mistypedKey(file);
      if (!key || mistypedLists.some((list) => list.file.path === file.path)) return [];
      return [
        finding(
          file,
          key.path,
          `"${key.path.join('.')}" must be ${key.expected}, so Claude Code skips this whole file`,
        ),
      ];
    }),
  ];
}

export function missingServerLists({ snapshot }: Decision): Finding[] {
  const lists = [
    ...snapshot.sources.flatMap((scope) => serverLists(snapshot, scope)),
    { file: snapshot.managedMcp, path: ['mcpServers'] },
  ];
  return lists.flatMap((place): Finding[] => {
    const { kind, problem, text = '' } = place.file;
    const servers = valueOf(place);
    const mayBeAbsent = kind === 'state' || problem !== undefined || text.trim() === '';
    if (isObject(servers) || (servers === undefined && mayBeAbsent)) return [];
    const message =
      servers === undefined
        ? 'the file has no "mcpServers" object, so it gives no servers'
        : '"mcpServers" is not an object, so it gives no servers';
    return [
      {
        check: 'no-mcp-servers',
        severity: 'problem',
        place,
        message,
        remedy: 'Put the entries in an object: { "mcpServers": { "NAME": { … } } }.',
      },
    ];
  });
}

function broken(file: ConfigFile, effect: string): Finding[] {
  if (!file.problem) return [];
  const { cause, line } = file.problem;
  const remedy =
    file.kind === 'pins' ? 'Restore the file, or delete it and approve the servers again.' : 'Repair the file.';
  return [
    {
      check: 'broken-file',
      severity: 'problem',
      place: { file, path: [] },
      line,
      message: `the file ${cause}; ${effect}`,
      remedy,
    },
  ];
}
