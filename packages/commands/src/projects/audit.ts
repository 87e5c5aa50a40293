import { isMatch, maskText, shellWord, sightingsIn, UserError, type Sighting } from '@mcpctl/core';
import { required } from '@mcpctl/store';
import type { Context } from '../context.ts';
import { print, printJson, type Line } from '../terminal/output.ts';
import { commandFor, count } from '../wording/phrases.ts';
import { auditJson } from './audit-json.ts';
import { allNotices, brokenFiles, type Notice } from './notices.ts';
import { pinApprovals } from './pin-approvals.ts';
import { survey } from './survey.ts';
import { notesOn, table } from './table.ts';

export interface AuditOptions {
  readonly json?: boolean;
  /** Exit 1 if a server has changed since it was approved. */
  readonly check?: boolean;
  readonly pin?: boolean;
  readonly yes?: boolean;
}

export async function audit(context: Context, text: string, { json, check, pin, yes }: AuditOptions): Promise<number> {
  if (yes && !pin) throw new UserError('--yes works only with --pin.');
  if (json && pin) throw new UserError('Give either --json or --pin.');
  const surveyed = survey(context);
  const { decisions, pins } = surveyed;
  // Without the pins no server counts as changed, and a check would pass for the wrong reason.
  if (check || pin) required(pins);
  const sightings = sightingsIn(decisions, (server) => isMatch(server, text));
  if (pin) await pinApprovals(context, decisions, text, yes);
  else {
    const notices = text === '' ? allNotices(surveyed) : brokenFiles(decisions);
    const projects = new Set(decisions.map(({ snapshot }) => snapshot.folders.project)).size;
    if (json) printJson(context, auditJson(sightings, notices));
    else {
      const rows = table(context, sightings, notices);
      print(context, [...rows, ...(rows.length > 0 ? [''] : []), ...summary(sightings, notices, projects, text)]);
    }
  }
  return check && sightings.some(({ state }) => state === 'changed') ? 1 : 0;
}

function summary(sightings: readonly Sighting[], notices: readonly Notice[], projects: number, text: string): Line[] {
  const words = [
    ...sightings.flatMap(({ state, server }) => [state, ...(server.entry ? notesOn(server) : [])]),
    ...notices.map(({ state }) => `${state} project`),
  ];
  const number = (word: string): number => words.filter((each) => each === word).length;
  const first = (state: string): string => shellWord(sightings.find((each) => each.state === state)?.project ?? '');
  const pin = text === '' ? 'mcpctl audit --pin' : commandFor('audit', maskText(text), '--pin');
  const steps: [number, string][] = [
    [number('changed'), `changed since you approved. Review with \`mcpctl -C ${first('changed')}\`.`],
    [number('broken project') + number('invalid'), 'broken or invalid. `mcpctl -C FOLDER doctor` says what to do.'],
    [number('no pin'), `with no pin, so a change would go unnoticed. Run \`${pin}\`.`],
    [number('pending'), `pending. Review with \`mcpctl -C ${first('pending')}\`.`],
    [number('floating'), 'with a floating version. `mcpctl -C FOLDER freeze` fixes npm packages.'],
  ];
  const matching = text === '' ? '' : ` matching "${maskText(text)}"`;
  return [
    `Looked at ${count(projects, 'project')}, and found ${count(sightings.length, 'server')}${matching}.`,
    ...steps.flatMap(([many, step]) => (many > 0 ? [`  ${many} ${step}`] : [])),
  ];
}
