// The state of the user's choices.
import { join } from 'node:path';
import {
  floatingPackages,
  isApprovedByPin,
  isFromRepository,
  maskText,
  objectAt,
  splitHolds,
  unconfirmed,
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
  type Server,
} from '@mcpctl/core';
import { localSettingsStatus, readFile } from '@mcpctl/store';
import { changeTexts } from '../wording/entries.ts';
import { reviewOrApprove } from '../wording/next-step.ts';
import { changesOf, howToFix } from '../wording/pins.ts';
import { commandFor } from '../wording/phrases.ts';
import type { Check, Finding } from './finding.ts';

const MOST_CHANGE_LINES = 20;

export const APPROVAL_CHECKS: readonly Check[] = [
  trackedLocalSettings,
  splitProjectKeys,
  awaitingServers,
  unpinnedServers,
  floatingVersions,
  staleNames,
  blanketApproval,
];

function awaitingServers(decision: Decision): Finding[] {
  return awaitingReview(decision).map((server): Finding => {
    const { name } = server;
    const common = {
      place: server,
      server: name,
      remedy: reviewOrApprove(name),
    };
    if (server.state === 'pending') {
      return {
        ...common,
        check: 'pending-server',
        severity: 'note',
        message: `"${name}" is pending approval${isApprovedByPin(server) ? ', and plain `claude` would start it unasked' : ''}`,
      };
    }
    return {
      ...common,
      check: 'changed-server',
      severity: 'problem',
      message: `"${name}" has changed since you approved it, and plain \`claude\` would start it unasked`,
      details: firstChanges(server, decision),
    };
  });
}

/** A long diff would bury the other findings. */
function firstChanges(server: Server, decision: Decision): string[] {
  const texts = changeTexts(changesOf(server, decision) ?? { fields: [], diffs: [] });
  if (texts.length <= MOST_CHANGE_LINES) return texts;
  return [...texts.slice(0, MOST_CHANGE_LINES), `… \`${commandFor('explain', server.name)}\` shows the rest.`];
}

function unpinnedServers(decision: Decision): Finding[] {
  return [...unconfirmed(decision)].flatMap(([server, approver]): Finding[] => {
    const { name, approval } = server;
    if (approval?.isPinned && approver !== 'repository') return [];
    const says =
      approver === 'repository'
        ? "is approved only by the repository's own settings: you have not pinned it, and the gate blocks it"
        : 'is approved but has no pin, so a change to it would go unnoticed';
    const remedy = reviewOrApprove(name);
    return [
      { check: 'unpinned-server', severity: 'note', place: server, server: name, message: `"${name}" ${says}`, remedy },
    ];
  });
}

function floatingVersions({ servers }: Decision): Finding[] {
  return servers
    .filter((server) => isFromRepository(server) && server.state !== 'rejected')
    .flatMap((server) =>
      floatingPackages(server).map((floating): Finding => ({
        check: 'floating-package',
        severity: 'note',
        place: server,
        server: server.name,
        message: `"${server.name}" runs ${maskText(floating.spec)} with no exact version, so its code can change under the same pin`,
        remedy: `To fix the version, ${howToFix(floating, server)}.`,
      })),
    );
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
  const { cwd, local } = snapshot.folders;
  // A worktree or a subfolder shares its answers with the main checkout, which may define more.
  const shared = cwd === local ? {} : objectAt(readFile('mcp', join(local, '.mcp.json')).value, ['mcpServers']);
  const names = [
    ...[...candidates, ...invalid].filter(isFromRepository).map(({ name }) => name),
    ...Object.keys(shared),
  ];
  const defined = new Set(names.map(looseName));
  return localPlaces(snapshot)
    .flatMap((place) => [keyOf(place, ENABLED), keyOf(place, REJECTED)])
    .flatMap((place): Finding[] => {
      const stale = namesIn(splitHolds(valueOf(place)).own).filter((name) => !defined.has(looseName(name)));
      if (stale.length === 0) return [];
      const message = `${place.path.at(-1)} names servers that the repository does not define here: ${stale.join(', ')}`;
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
