// What `login` and `logout` share.
import { launchOf, UserError, type Decision, type RemoteLaunch } from '@mcpctl/core';
import { findServer } from '../find-server.ts';
import { nextStep } from '../wording/next-step.ts';
import { STATUSES } from '../wording/statuses.ts';

/** Signing in or out contacts the server and runs its `headersHelper`, so it must be one that may start. */
export function findOAuthServer(decision: Decision, name: string): RemoteLaunch {
  const server = findServer(decision, name);
  const launch = launchOf(server, decision);
  if (launch.type === 'stdio' || launch.type === 'ws') {
    throw new UserError(`"${name}" is a ${launch.type} server, and only http and sse servers have a sign-in.`);
  }
  if (server.state !== 'ready') {
    throw new UserError(`"${name}" may not be contacted: ${STATUSES[server.state].text}`, [nextStep(server, decision)]);
  }
  return launch;
}
