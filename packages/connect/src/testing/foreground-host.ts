// Runs a child in the foreground that prints each signal it gets, and exits with status 7 on SIGTERM.
import { runInForeground } from '../foreground.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;
const CHILD = `
  for (const name of ${JSON.stringify(SIGNALS)}) process.on(name, () => console.log(name));
  process.on('SIGTERM', () => process.exit(7));
  process.stdin.resume();
  console.log('ready');`;

const exit = await runInForeground({
  command: process.execPath,
  args: ['-e', CHILD],
  env: {},
  cwd: '.',
  platform: process.platform,
  onSignal(handler) {
    const handleAndTell = (signal: NodeJS.Signals) => {
      handler(signal);
      console.error(signal);
    };
    for (const signal of SIGNALS) process.on(signal, handleAndTell);
    return () => SIGNALS.forEach((signal) => process.off(signal, handleAndTell));
  },
});
console.log(JSON.stringify(exit));
