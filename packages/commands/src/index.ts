import { onDemand } from './on-demand.ts';

export const add = onDemand('add', () => import('./servers/add.ts'));
export const addFromClaudeDesktop = onDemand(
  'addFromClaudeDesktop',
  () => import('./servers/add-from-claude-desktop.ts'),
);
export const addJson = onDemand('addJson', () => import('./servers/add-json.ts'));
export const approve = onDemand('approve', () => import('./approval/approve.ts'));
export const completableNames = onDemand('completableNames', () => import('./inspect/server-names.ts'));
export const disable = onDemand('disable', () => import('./servers/switch.ts'));
export const doctor = onDemand('doctor', () => import('./doctor/doctor.ts'));
export const enable = onDemand('enable', () => import('./servers/switch.ts'));
export const explain = onDemand('explain', () => import('./inspect/explain.ts'));
export const get = onDemand('get', () => import('./inspect/get.ts'));
export const guardHook = onDemand('guardHook', () => import('./guard/hook.ts'));
export const guardInstall = onDemand('guardInstall', () => import('./guard/install.ts'));
export const guardPolicy = onDemand('guardPolicy', () => import('./guard/policy.ts'));
export const guardStatus = onDemand('guardStatus', () => import('./guard/status.ts'));
export const guardSync = onDemand('guardSync', () => import('./guard/sync.ts'));
export const guardUninstall = onDemand('guardUninstall', () => import('./guard/uninstall.ts'));
export const passToClaude = onDemand('passToClaude', () => import('./gate/pass-to-claude.ts'));
export const list = onDemand('list', () => import('./inspect/list.ts'));
export const login = onDemand('login', () => import('./auth/login.ts'));
export const logout = onDemand('logout', () => import('./auth/logout.ts'));
export const reject = onDemand('reject', () => import('./approval/reject.ts'));
export const remove = onDemand('remove', () => import('./servers/remove.ts'));
export const resetProjectChoices = onDemand('resetProjectChoices', () => import('./approval/reset-project-choices.ts'));
export const review = onDemand('review', () => import('./approval/review.ts'));
export const run = onDemand('run', () => import('./gate/run.ts'));
export const tools = onDemand('tools', () => import('./inspect/tools.ts'));
export const audit = onDemand('audit', () => import('./projects/audit.ts'));
export const block = onDemand('block', () => import('./projects/block.ts'));
export const unblock = onDemand('unblock', () => import('./projects/unblock.ts'));
export const diff = onDemand('diff', () => import('./diff/diff.ts'));
export const move = onDemand('move', () => import('./servers/move.ts'));
export const freeze = onDemand('freeze', () => import('./servers/freeze.ts'));
export const trust = onDemand('trust', () => import('./approval/trust.ts'));

export type { Transport } from './servers/add-arguments.ts';
export { parseSources } from './gate/claude-arguments.ts';
export type { Context, Host, Outcome } from './context.ts';
export type { HealthOptions } from './inspect/health.ts';
export { isInterruption } from './terminal/interruption.ts';
export { failureLines } from '#failure';
export { print, tell } from './terminal/output.ts';
export { isInteractive } from './terminal/prompts.ts';
export type { SaveOptions } from './servers/save-servers.ts';
export { suggestion } from './wording/suggestion.ts';
export { managedFolderOn } from '@mcpctl/store';
export { CHECK_NAMES } from './doctor/finding.ts';
