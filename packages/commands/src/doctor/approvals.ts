// The state of the user's choices.
import {
  awaitingReview,
  deciding,
  ENABLED,
  keyOf,
  localPlaces,
  looseName,
  namesIn,
  projectKeySpellings,
  REJECTED,
  valueOf,
  type Decision,
} from '@mcpctl/core';
import { localSettingsStatus } from '@mcpctl/store';
import { changesOf, changeTexts } from '../wording/entries.ts';
import { commandFor } from '../wording/phrases.ts';
import type { Check, Finding } from './finding.ts';

export const APPROVAL_CHECKS: readonly Check[] = [
  trackedLocalSettings,
  splitProjectKeys,
  awaitingServers,
  staleNames,
  blanketApproval,
];

function awaitingServers(decision: Decision): Finding[] {
  return awaitingReview(decision).map((server): Finding => {
    const { name } = server;
    const common = {
      place: server,
      server: name,
      remedy: `Run \`mcpctl\` to review it, or \`${commandFor('approve', name)}\`.`,
    };
    if (server.state === 'pending') {
      return { ...common, check: 'pending-server', severity: 'note', message: `"${name}" is pending approval` };
    }
    return {
      ...common,
      check: 'changed-server',
      severity: 'problem',
      message: `"${name}" has changed since you approved it, and plain \`claude\` would start it unasked`,
      details: changeTexts(changesOf(server, decision.snapshot) ?? []),
    };
  });
}

function trackedLocalSettings({ snapshot }: Decision): Finding[] {
  const { settings, folders } = snapshot;
  const files = [
    { file: settings.local, folder: folders.local },
    { file: settings.nearLocal, folder: folders.cwd },
  ];
  return files.flatMap(({ file, folder }): Finding[] => {
    if (!file?.exists || folders.checkout === undefined || localSettingsStatus(snapshot, folder) !== 'tracked') {
      return [];
    }
    return [
      {
        check: 'tracked-local-settings',
        severity: 'problem',
        place: { file, path: [] },
        line: 1,
        message: 'git tracks this file, so whoever can commit can change your approvals',
        remedy: `Run \`git rm --cached .claude/settings.local.json\` in ${folder}.`,
      },
    ];
  });
}

function staleNames({ snapshot, candidates, invalid }: Decision): Finding[] {
  const defined = new Set(
    [...candidates, ...invalid].filter(({ scope }) => scope === 'project').map(({ name }) => looseName(name)),
  );
  return localPlaces(snapshot)
    .flatMap((place) => [keyOf(place, ENABLED), keyOf(place, REJECTED)])
    .flatMap((place): Finding[] => {
      const stale = namesIn(valueOf(place)).filter((name) => !defined.has(looseName(name)));
      if (stale.length === 0) return [];
      const message = `${place.path.at(-1)} names servers that no .mcp.json defines here: ${stale.join(', ')}`;
      return [
        {
          check: 'stale-name',
          severity: 'note',
          place,
          message,
          remedy: 'Remove them, or the answer will apply to any later server of that name.',
        },
      ];
    });
}

function blanketApproval({ blanket }: Decision): Finding[] {
  return deciding(blanket)
    .filter(({ claim }) => claim === 'approves-all')
    .map((place) => ({
      check: 'blanket-approval',
      severity: 'note',
      place,
      message: 'enableAllProjectMcpServers approves every server that anyone adds to .mcp.json',
      remedy: 'Remove the key to be asked about new servers.',
    }));
}

function splitProjectKeys({ snapshot }: Decision): Finding[] {
  const [first, ...others] = projectKeySpellings(snapshot);
  return others.map((key) => ({
    check: 'split-project',
    severity: 'problem',
    place: { file: snapshot.state, path: ['projects', key] },
    message: `"${key}" and "${first}" are the same folder, but each has its own trust and servers`,
    remedy: 'Merge them into the one with forward slashes.',
  }));
}
