// What a checkout itself supplies: nothing from the folders around it, and no local settings that git does not track.
import { join, sep } from 'node:path';
import { isRepositorySettings } from '../approval/awaiting.ts';
import { variablesIn } from '../pins/coverage.ts';
import { SCOPES } from '../servers/scopes.ts';
import type { ConfigFile, Snapshot } from '../snapshot/snapshot.ts';

export function ownPart(snapshot: Snapshot): Snapshot {
  const { cwd, checkout = cwd } = snapshot.folders;
  const isInside = ({ path }: Pick<ConfigFile, 'path'>): boolean => join(path, sep).startsWith(join(checkout, sep));
  const ifOwn = (file: ConfigFile): ConfigFile =>
    file.exists && isInside(file) && isRepositorySettings(file, snapshot)
      ? file
      : { kind: file.kind, path: file.path, exists: false, value: {} };
  const { nearLocal, local } = snapshot.settings;
  const settings = { ...snapshot.settings, nearLocal: nearLocal && ifOwn(nearLocal), local: ifOwn(local) };
  const namesMarketplace = ownSettings({ settings }).some(({ value }) => value.extraKnownMarketplaces !== undefined);
  return {
    ...snapshot,
    settings,
    mcpFiles: snapshot.mcpFiles.filter(isInside),
    agentServers: snapshot.agentServers.filter(({ file }) => isInside(file)),
    plugins: snapshot.plugins.filter(
      ({ root, scope }) => isInside({ path: root }) && (namesMarketplace || SCOPES[scope].approvedBy !== 'pin'),
    ),
    brokenSources: snapshot.brokenSources.filter(isInside),
  };
}

/** Weakest first. */
export function ownSettings({ settings }: Pick<Snapshot, 'settings'>): ConfigFile[] {
  return [settings.project, settings.nearLocal, settings.local].flatMap((file) => (file?.exists ? [file] : []));
}

export function variablesOf(snapshot: Snapshot): Record<string, string> {
  return variablesIn(ownSettings(snapshot));
}
