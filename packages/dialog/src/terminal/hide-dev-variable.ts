// ink takes `DEV=true` for a call to start React's developer tools, but our users set it for their own projects.
// Servers and `claude` still get the variable, since they start from the host's copy of the environment.
import { env } from 'node:process';

delete env.DEV;
