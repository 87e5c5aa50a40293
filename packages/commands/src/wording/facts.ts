import { ALL, ENABLED, mistypedKey, REJECTED, type Claim, type Fact, type Reason } from '@mcpctl/core';
import { location } from './places.ts';

const CLAIMS: Readonly<Record<Claim, (fact: Fact) => string>> = {
  approves: () => `${ENABLED} approves it`,
  'approves-all': () => `${ALL} approves every project server`,
  'cancels-approve-all': () => `${ALL} is false, which cancels a weaker true`,
  rejects: () => `${REJECTED} rejects it`,
  unreadable: ({ file, path }) =>
    `${file.problem ? `the file ${file.problem.cause}` : `${path.at(-1)} is not a list`}, so no project server starts`,
  pins: () => 'you approved it as it stands',
  'safe-mode': () => 'safe mode allows no MCP server',
  'pins-another': () => 'you approved a different definition under this name',
  disables: () => 'disabledMcpServers switches it off for this project',
  denies: () => 'deniedMcpServers blocks it',
  'allows-others': () => 'allowedMcpServers does not include it',
  'locks-down': ({ path }) =>
    path.length === 0
      ? 'enterprise configuration has sole control of MCP servers'
      : 'strictPluginOnlyCustomization allows only plugin servers',
};

const REASONS: Readonly<Record<Reason, (fact: Fact) => string>> = {
  rejection: () => 'a rejection always wins',
  'stronger-setting': () => 'a stronger file sets the key too',
  'named-approval': () => 'that leaves approvals by name alone',
  'unreadable-settings': () => 'other settings cannot be read',
  changed: () => 'the definition has changed',
  'untrusted-folder': () => 'this folder is not trusted',
  'mistyped-file': ({ file }) => `Claude Code skips this file for its mistyped "${mistypedKey(file)?.path.join('.')}"`,
  'other-rule': () => 'another rule comes first',
};

/** What a fact says and, if it did not decide, why not. */
export function factText(fact: Fact): string {
  return CLAIMS[fact.claim](fact) + (fact.reason ? `, but ${REASONS[fact.reason](fact)}` : '');
}

export function describeFact(fact: Fact): string {
  return `${location(fact)}: ${factText(fact)}`;
}
