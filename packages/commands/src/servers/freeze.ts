import { join } from 'node:path';
import {
  floatingIn,
  maskText,
  planFreeze,
  UserError,
  type ConfigFile,
  type Decision,
  type Floating,
  type FreezePlan,
  type Hindrance,
} from '@mcpctl/core';
import { commandExists, isFolder, parseFile, transact } from '@mcpctl/store';
import type { Context } from '../context.ts';
import { FILE_CHECKS } from '../doctor/checks.ts';
import { brokenServerFiles } from '../doctor/files.ts';
import { warnOf } from '../doctor/finding.ts';
import { findServer } from '../find-server.ts';
import { load } from '../load.ts';
import { print } from '../terminal/output.ts';
import { exactFormOf } from '../wording/pins.ts';
import { location } from '../wording/places.ts';
import { whereSaved } from '../wording/writes.ts';
import { lookUpVersions } from './look-up-versions.ts';

const HINDRANCES: Readonly<Record<Hindrance, string>> = {
  'other-registry': 'only npm is asked for versions',
  wrapped: 'another program starts the launcher',
  'not-editable': 'mcpctl does not edit this definition',
  'not-a-name': 'it is not just a name with a tag or a range',
  'own-npm-settings': 'the entry has npm settings of its own',
  'unknown-flag': 'it may be the value of the flag before it',
  installed: "it runs from the project's node_modules",
  policy: 'a rule allows or blocks the command as it is written',
  approval: 'the exact entry would match an earlier approval, so review the server first',
};

export async function freeze(context: Context, names: readonly string[]): Promise<number> {
  const first = load(context);
  warnOf(context, first, [...FILE_CHECKS, brokenServerFiles]);
  const floating = floatingAmong(first, names);
  if (floating.length === 0) {
    const among = names.length > 0 ? ` in ${names.join(', ')}` : '';
    print(context, [`Nothing to freeze: no package${among} lacks an exact version.`]);
    return 0;
  }
  const specs = floating.flatMap(({ spec, hindrance }) => (hindrance ? [] : [spec]));
  const versions = await lookUpVersions(context, first, [...new Set(specs)]);
  const { frozen, left, written } = await transact(context, () => {
    const decision = load(context);
    const plan = planFreeze(
      decision,
      floatingAmong(decision, names),
      (spec) => versions.get(spec) ?? changedMeanwhile(),
    );
    if (names.length > 0 && plan.left.length > 0) {
      throw new UserError('Cannot freeze all that you named. Nothing was written.', plan.left.flatMap(leftLines));
    }
    return plan;
  });
  print(context, [
    ...frozen.map(({ server, spec, exact }) => `Froze ${server.name} (${server.scope}): ${spec} is now ${exact}`),
    ...left.flatMap(leftLines),
    ...(frozen.length > 0 ? whereSaved({ written }) : []),
  ]);
  return 0;
}

/** Of the servers that count here, and of those that the repository brings, even where another hides them. */
function floatingAmong(decision: Decision, names: readonly string[]): Floating[] {
  const { snapshot, env } = decision;
  const all = [...new Set([...decision.servers, ...decision.repositoryServers])];
  const named = (name: string): typeof all => {
    const servers = all.filter((server) => server.name === name);
    return servers.length > 0 ? servers : [findServer(decision, name)];
  };
  return floatingIn(names.length > 0 ? [...new Set(names)].flatMap(named) : all, {
    asStored: (file: ConfigFile) =>
      file.kind === 'repository-plugin' ? parseFile(file.kind, file.path, file.text ?? '') : file,
    isInstalled: (name) =>
      snapshot.folders.covering
        .map((folder) => join(folder, 'node_modules'))
        .some((modules) => isFolder(join(modules, name)) || commandExists(join(modules, '.bin', name), env, modules)),
  });
}

function leftLines(left: FreezePlan['left'][number]): string[] {
  const { server, spec, hindrance } = left;
  return [
    `Left ${server.name} (${server.scope}) at ${maskText(spec)}: ${HINDRANCES[hindrance]}.`,
    `  The exact form is ${exactFormOf(left)}, at ${location(server)}.`,
  ];
}

function changedMeanwhile(): never {
  throw new UserError('A server changed while npm was being asked. Nothing was written. Run the command again.');
}
