import type { ServerState } from '@mcpctl/core';
import { STATUSES, type Status } from './statuses.ts';

/** A state as `explain` words it. */
export interface Verdict extends Status {
  /** Follows "Claude Code". */
  readonly inClaudeCode?: string;
}

export const VERDICTS: Readonly<Record<ServerState | 'invalid' | 'hidden', Verdict>> = {
  ready: { state: 'ready', text: '✔ Will start', style: 'green', inClaudeCode: 'starts it' },
  untrusted: {
    state: 'untrusted',
    text: '⏸ Waiting for folder trust',
    style: 'yellow',
    inClaudeCode: 'starts it once the folder is trusted',
  },
  pending: { ...STATUSES.pending, text: '⏸ Pending approval', inClaudeCode: 'takes it for pending' },
  changed: { ...STATUSES.changed, text: '⏸ Changed since you approved it' },
  rejected: { ...STATUSES.rejected, text: '✘ Rejected', inClaudeCode: 'takes it for rejected' },
  disabled: { ...STATUSES.disabled, text: '⊘ Disabled for this project', inClaudeCode: 'takes it for disabled' },
  blocked: STATUSES.blocked,
  invalid: { state: 'invalid', text: '✘ Invalid, so it is skipped', style: 'red' },
  hidden: { state: 'hidden', text: '⊘ Hidden by another server', style: 'dim' },
};
