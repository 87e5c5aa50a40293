// What `npm test` runs: everything on the executable, and on the Node bundle what depends most on the runtime.
import { readFileSync, realpathSync } from 'node:fs';
import { availableParallelism } from 'node:os';

/** `realpathSync` throws on a file that has been renamed, which would otherwise drop out unnoticed. */
const ALSO_ON_NODE = [
  'conformance/conformance',
  'health-stdio',
  'health-remote',
  'health-network',
  'oauth-login',
  'review-terminal',
  'output',
].map((name) => realpathSync(`e2e/${name}.test.ts`));

const { testTimeout, ...shared } = { ...JSON.parse(readFileSync('package.json', 'utf8')).jest, rootDir: process.cwd() };

export default {
  rootDir: shared.rootDir,
  testTimeout,
  // End-to-end tests spend much of their time waiting for a process or a timeout.
  maxWorkers: availableParallelism() + 2,
  projects: [
    { ...shared, globals: { MCPCTL_BUILD: 'executable' } },
    {
      ...shared,
      displayName: 'Node',
      globals: { MCPCTL_BUILD: 'node' },
      testMatch: ALSO_ON_NODE,
    },
  ],
};
