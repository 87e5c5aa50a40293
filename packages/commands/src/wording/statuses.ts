// These texts are Claude Code's, to the byte: scripts parse them.
import type { Style } from '../terminal/output.ts';

export interface Status {
  /** As `--json` gives it. */
  readonly state: string;
  readonly text: string;
  readonly style: Style;
  readonly issue?: string;
}

export const STATUSES = {
  connected: { state: 'connected', text: '✔ Connected', style: 'green' },
  'tools-failed': { state: 'tools-failed', text: '! Connected · tools fetch failed', style: 'yellow' },
  'needs-auth': { state: 'needs-auth', text: '! Needs authentication', style: 'yellow' },
  failed: { state: 'failed', text: '✘ Failed to connect', style: 'red' },
  'not-configured': { state: 'not-configured', text: '- Not configured', style: 'dim' },
  untrusted: { state: 'not-checked', text: '- Not checked (folder not trusted; run `claude` here)', style: 'dim' },
  ready: { state: 'not-checked', text: '- Not checked (ready to start)', style: 'dim' },
  disabled: { state: 'disabled', text: '⊘ Disabled for this project (re-enable via /mcp)', style: 'dim' },
  pending: { state: 'pending-approval', text: '⏸ Pending approval (run `claude` to approve)', style: 'yellow' },
  changed: {
    state: 'changed',
    text: '⏸ Pending approval (changed since you approved it; run `mcpctl` to review)',
    style: 'yellow',
  },
  rejected: { state: 'rejected', text: '✘ Rejected (see disabledMcpjsonServers in settings)', style: 'red' },
  blocked: { state: 'blocked', text: '✘ Blocked by policy', style: 'red' },
} as const satisfies Record<string, Status>;

/** Ours: Claude Code never asks about a plugin's or an agent's server, so its advice would start one unreviewed. */
export const PENDING_REVIEW: Status = { ...STATUSES.pending, text: '⏸ Pending approval (run `mcpctl` to review)' };
