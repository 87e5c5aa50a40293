import {
  deciding,
  isApprovedByPin,
  isFromRepository,
  isTrustedHere,
  localPlaces,
  type Decision,
  type Fact,
  type Server,
} from '@mcpctl/core';
import { commandFor } from './phrases.ts';
import { location } from './places.ts';

/** The one command or edit that would alter a server's state. */
export function nextStep(server: Server, decision: Decision): string {
  const { name, state, facts } = server;
  const { snapshot } = decision;
  const at = (selected: readonly Fact[]): string => selected.map(location).join(' and ');
  const run = (command: string): string => `\`${commandFor(command, name)}\``;
  const approval =
    !isTrustedHere(decision) && !isApprovedByPin(server) && !snapshot.localSettingsAreOwn
      ? `\`mcpctl trust\`, then ${run('approve')}`
      : run('approve');
  switch (state) {
    case 'ready':
      return `To stop it, run ${run(isFromRepository(server) ? 'reject' : 'disable')}.`;
    case 'untrusted':
      return 'Run `mcpctl trust`.';
    case 'disabled':
      return `Run ${run('enable')}.`;
    case 'changed':
      return reviewOrApprove(name);
    case 'blocked': {
      const isOrganizations = deciding(facts).some(({ file }) => file.kind === 'managed');
      const isUsersRule = ({ claim, file }: Fact): boolean => claim === 'denies' && file.kind === 'user-settings';
      if (deciding(facts).every(isUsersRule)) return `Run ${run('unblock')}, or change ${at(deciding(facts))}.`;
      return `${isOrganizations ? 'Ask your administrator to change' : 'Change'} ${at(deciding(facts))}.`;
    }
    case 'rejected': {
      const local = localPlaces(snapshot).map(({ file }) => file.path);
      const elsewhere = deciding(facts).filter(({ file }) => !local.includes(file.path));
      return elsewhere.length > 0 ? `Remove its name from ${at(elsewhere)}.` : `Run ${approval}.`;
    }
    case 'pending': {
      const toRepair = facts.filter(({ claim, reason }) => claim === 'unreadable' || reason === 'mistyped-file');
      if (toRepair.length > 0) return `Repair ${[...new Set(toRepair.map(({ file }) => file.path))].join(' and ')}.`;
      return facts.some(({ reason }) => reason === 'untrusted-folder')
        ? reviewOr('`mcpctl trust`')
        : reviewOr(approval);
    }
  }
}

export function reviewOrApprove(name: string): string {
  return reviewOr(`\`${commandFor('approve', name)}\``);
}

function reviewOr(alternative: string): string {
  return `Run \`mcpctl\` to review it, or ${alternative}.`;
}
