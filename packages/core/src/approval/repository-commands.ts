// The commands in a repository's settings. Trust lets them run and nothing of ours gates them, so people must see them.
import { arrayAt, isString, objectAt, stringAt } from '../json.ts';
import type { ConfigFile, Snapshot } from '../snapshot/snapshot.ts';
import { isRepositorySettings } from './awaiting.ts';
import type { Field } from './review-types.ts';

const COMMAND_KEYS = [
  'apiKeyHelper',
  'awsAuthRefresh',
  'awsCredentialExport',
  'gcpAuthRefresh',
  'otelHeadersHelper',
  'proxyAuthHelper',
  'processWrapper',
  'fileSuggestion.command',
  'statusLine.command',
  'subagentStatusLine.command',
  'sandbox.ripgrep.command',
];

/** Each is labelled with its key or its hook's event, and is not masked. */
export function repositoryCommands(snapshot: Snapshot): Field[] {
  const { project, nearLocal, local } = snapshot.settings;
  // Outside git, nothing tells the user's own local file from one that came with the folder.
  const mayBeTheirs = (file: ConfigFile): boolean =>
    snapshot.folders.checkout === undefined ? file.kind === 'project-settings' : isRepositorySettings(file, snapshot);
  return [project, nearLocal, local].flatMap((file) => {
    const commands = file ? commandsIn(file) : [];
    return file && commands.length > 0 && mayBeTheirs(file) ? commands : [];
  });
}

function commandsIn({ value: settings }: ConfigFile): Field[] {
  const hooks = Object.keys(objectAt(settings, ['hooks'])).flatMap((event) =>
    arrayAt(settings, ['hooks', event])
      .flatMap((matcher) => arrayAt(matcher, ['hooks']))
      .map((hook) => ({ label: `${event} hook`, value: actionOf(hook) })),
  );
  const others = COMMAND_KEYS.map((key) => ({
    label: key.replace(/\.command$/, ''),
    value: stringAt(settings, key.split('.')) ?? '',
  }));
  return [...hooks, ...others].filter(({ value }) => value !== '');
}

function actionOf(hook: unknown): string {
  const command = stringAt(hook, ['command']);
  if (command !== undefined) return [command, ...arrayAt(hook, ['args']).filter(isString)].join(' ');
  return stringAt(hook, ['url']) ?? JSON.stringify(hook);
}
