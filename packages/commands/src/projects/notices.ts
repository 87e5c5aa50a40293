// What an audit has to say about a project, apart from its servers.
import { deciding, type Decision, type Place } from '@mcpctl/core';
import { FILE_CHECKS } from '../doctor/checks.ts';
import { brokenServerFiles } from '../doctor/files.ts';
import type { Survey } from './survey.ts';

export interface Notice {
  readonly state: 'broken' | 'blanket' | 'missing';
  /** Absent for a file of the user's or the organization's. */
  readonly project?: string;
  readonly place?: Place;
  readonly summary: string;
}

const PROJECT_FILES = new Set(['mcp', 'project-settings', 'agent', 'repository-plugin']);

export function allNotices({ decisions, missing }: Survey): Notice[] {
  const blankets = eachOnce(decisions, 'blanket', ({ blanket }) =>
    deciding(blanket)
      .filter(({ claim }) => claim === 'approves-all')
      .map((place) => ({ place, summary: 'every server that a project adds is approved' })),
  );
  const gone = missing.map((project): Notice => ({ state: 'missing', project, summary: 'the folder is gone' }));
  return [...brokenFiles(decisions), ...blankets, ...gone];
}

/** These bear on any search, as such a file may hold a server that was not seen. */
export function brokenFiles(decisions: readonly Decision[]): Notice[] {
  return eachOnce(decisions, 'broken', (decision) =>
    [...FILE_CHECKS, brokenServerFiles]
      .flatMap((check) => check(decision))
      .map(({ place, line, message }) => ({ place: { ...place, line }, summary: message })),
  );
}

function eachOnce(
  decisions: readonly Decision[],
  state: Notice['state'],
  find: (decision: Decision) => { place: Place; summary: string }[],
): Notice[] {
  const notices = new Map<string, Notice>();
  for (const decision of decisions) {
    for (const { place, summary } of find(decision)) {
      const key = JSON.stringify([place.file.path, place.path, summary]);
      const isOwn = PROJECT_FILES.has(place.file.kind) || place.path[0] === 'projects';
      const project = isOwn ? decision.snapshot.folders.cwd : undefined;
      if (!notices.has(key)) notices.set(key, { state, project, place, summary });
    }
  }
  return [...notices.values()];
}
