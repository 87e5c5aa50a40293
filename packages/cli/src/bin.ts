#!/usr/bin/env node
import { exitStatusFor } from './exit-status.ts';
import { main } from './main.ts';
import { processHost } from './process-host.ts';

void main(process.argv.slice(2), processHost()).then((outcome) => {
  if (typeof outcome === 'number') process.exit(outcome);
  // `claude` died of this signal, and whoever started us should see the same. Node survives a few, such as SIGPIPE.
  process.kill(process.pid, outcome);
  process.exit(exitStatusFor(outcome));
});
