// Everything that needs the MCP client, which takes longer to load than a process takes to spawn.
import './configure-zod.ts';

export { probeRemote } from './remote/probe-remote.ts';
export { probeStdio } from './stdio/probe-stdio.ts';
