// The packages that have no exact version, and which of them `freeze` can rewrite.
import type { Server } from '../decide.ts';
import { arrayAt, valueAt } from '../json.ts';
import { floatingPackages } from '../pins/loose-ends.ts';
import type { Package } from '../servers/launchers.ts';
import { isFromRepository, isWritable } from '../servers/scopes.ts';
import type { ConfigFile } from '../snapshot/snapshot.ts';
import { packageNameOf } from './npm-versions.ts';

/** Why a package is left as it is. */
export type Hindrance =
  | 'other-registry'
  | 'wrapped'
  | 'not-editable'
  | 'not-a-name'
  | 'own-npm-settings'
  | 'unknown-flag'
  | 'installed'
  | 'policy'
  | 'approval';

export interface Floating extends Package {
  readonly server: Server;
  /** The file that defines the server, as it is stored. */
  readonly file: ConfigFile;
  readonly hindrance?: Hindrance;
}

export interface Surroundings {
  /** The file as its text has it. A plugin's inline servers come with a value of their own. */
  readonly asStored: (file: ConfigFile) => ConfigFile;
  /** Whether the project's `node_modules` has a package or a program of this name. */
  readonly isInstalled: (name: string) => boolean;
}

/** With these, a spec may mean another version than the user's own npm would say. */
const NPM_SETTING =
  /^(?:--|npm_config_)(?:(?:@.*:)?registry|userconfig|tag|before|prefix|offline|no|no-install)(?:=|$)/i;
/** After any other flag, the word that looks like a package may be that flag's value. */
const PRECEDES_PACKAGE =
  /^(?:[^-]|--$|-[pqsy]+$|--(?:package|yes|quiet|silent|bun|prefer-o\w+|ignore-\w+|no-[\w-]+)$|.*=)/;

export function floatingIn(servers: readonly Server[], surroundings: Surroundings): Floating[] {
  return servers.flatMap((server) =>
    floatingPackages(server).map((each) => {
      const floating = { ...each, server, file: surroundings.asStored(server.file) };
      return { ...floating, hindrance: hindranceTo(floating, surroundings) };
    }),
  );
}

function hindranceTo(floating: Floating, { isInstalled }: Surroundings): Hindrance | undefined {
  const { server, file, registry, launcher, spec, argument } = floating;
  const { entry, raw, scope, path, state } = server;
  if (registry !== 'npm' || entry.type !== 'stdio') return 'other-registry';
  if (floating.isWrapped) return 'wrapped';
  const isOurs = isWritable(scope) || (isFromRepository(server) && file.kind !== 'agent');
  if (!isOurs || JSON.stringify(valueAt(file.value, path)) !== JSON.stringify(raw)) return 'not-editable';
  const [name, word] = [packageNameOf(spec), entry.args[argument]];
  if (name === undefined || arrayAt(raw, ['args'])[argument] !== word) return 'not-a-name';
  const previous = entry.args[argument - 1] ?? '--';
  // Only where the package is the program that runs do the launcher's own flags surely end with it.
  const isProgram = word === spec && !/^(?:-p|--package)$/.test(previous) && !launcher.startsWith('npm ');
  const settings = [...entry.args.slice(0, isProgram ? argument : undefined), ...Object.keys(entry.env)];
  if (settings.some((each) => NPM_SETTING.test(each))) return 'own-npm-settings';
  if (word === spec && !PRECEDES_PACKAGE.test(previous)) return 'unknown-flag';
  if (name === spec && !/dlx|pnpx/.test(launcher) && isInstalled(name)) return 'installed';
  return state === 'blocked' ? 'policy' : undefined;
}
