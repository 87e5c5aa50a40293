// Everything that needs the MCP client, which takes longer to load than a process takes to spawn.
export { probeRemote } from './remote/probe-remote.ts';
export { probeStdio } from './stdio/probe-stdio.ts';
