import { expect, test } from '@jest/globals';
import { capture, given, LOCAL, TRUSTED } from '../testing/harness.ts';
import { mcpJson } from '../testing/repository.ts';

const { guardInstall } = await import('../index.ts');

test('warns of the approvals that audit --pin would pin, and so of none that is blocked', async () => {
  given({
    ...TRUSTED,
    ...mcpJson({ a: 'a', b: 'b' }),
    [LOCAL]: { enabledMcpjsonServers: ['a', 'b'], deniedMcpServers: [{ serverName: 'b' }] },
  });
  expect((await capture((context) => guardInstall(context, {}))).stderr).toContain('  /app: a\n');
});
