import { describe, expect, test } from '@jest/globals';
import { questionsOf } from '../approval/questions.ts';
import { decide } from '../decide.ts';
import { applyEdits } from '../edits/changes.ts';
import { planChoices } from '../edits/plan-choices.ts';
import { snapshotOf, type World } from '../testing/world.ts';
import { looseEndsOf } from './loose-ends.ts';

const stdio = (line: string) => ({ command: line.split(' ')[0], args: line.split(' ').slice(1) });

function coverage(entry: object, tracked: string[], world: World = {}) {
  const versions = Object.fromEntries(tracked.map((path) => [`/app/${path}`, '1']));
  const decision = decide(snapshotOf({ servers: { a: entry }, tracked: versions, ...world }));
  const server = decision.servers[0]!;
  return { server, ...decision.coverageOf(server) };
}

test.each<[object, string, World?]>([
  [stdio('./start'), 'start'],
  [stdio('node ${CLAUDE_PROJECT_DIR}/tools/db.mjs'), 'tools/db.mjs'],
  [stdio('node tools/db'), 'tools/db.js'],
  [{ ...stdio('node tools/db'), env: { NODE_OPTIONS: '--import tsx' } }, 'tools/db.ts'],
  [stdio('tsx tools/db'), 'tools/db/index.ts'],
  [stdio('db --config=conf/db.json'), 'conf/db.json'],
  [stdio('uv --directory api run main.py'), 'api/main.py'],
  [stdio('python3 -m shop.db'), 'shop/db.py'],
  [stdio('python3 -m shop.db'), 'src/shop/__init__.py'],
  [stdio('python3 -m shop'), 'shop/__main__.py'],
  [stdio('python3 -mshop'), 'shop.py'],
  [stdio('python3 -um shop'), 'shop.py'],
  [{ ...stdio('python3 -m shop'), env: { PYTHONPATH: 'lib' } }, 'lib/shop.py'],
  [stdio('ruby -r./setup.rb'), 'setup.rb'],
  [{ ...stdio('node'), env: { NODE_OPTIONS: '--require ./first.cjs', DATA: 'other.js' } }, 'first.cjs'],
  [stdio('node'), 'first.mjs', { project: { env: { NODE_OPTIONS: '--import=./first.mjs' } } }],
  [stdio('npx docs'), '.npmrc'],
  [stdio('docker run -v ./db.sh:/db.sh image'), 'db.sh'],
  [{ command: 'sh', args: ['-c', 'cd api && exec node "$PWD/a.js";true'] }, 'a.js'],
  [{ command: 'node', args: ['my tools/db.mjs'] }, 'my tools/db.mjs'],
  [{ type: 'http', url: 'https://host', headersHelper: 'sh sign.sh' }, 'sign.sh'],
  [stdio('node ${SCRIPT}'), 'db.mjs', { project: { env: { SCRIPT: 'db.mjs' } } }],
])('%j names %s', (entry, path, world = {}) => {
  const named = coverage(entry, [path, 'other.js'], world).files.filter(({ version }) => version);
  expect(named.map((file) => file.path)).toEqual([path]);
});

test.each<[string, object]>([
  ['npx -y docs', { floating: [{ spec: 'docs' }] }],
  ['npx -y @acme/docs@^1.2.3', { floating: [{ spec: '@acme/docs@^1.2.3' }] }],
  ['cmd /c npx.cmd -p docs@latest serve', { floating: [{ spec: 'docs@latest' }] }],
  ['npx -y @acme/docs@1.2.3 --tag latest', { floating: [] }],
  ['uvx --python 3.12 docs', { floating: [{ spec: 'docs' }] }],
  ['uvx docs==1.2', { floating: [] }],
  ['docker run -i --rm -e KEY acme/docs', { floating: [{ spec: 'acme/docs' }] }],
  ['env A=1 npx -y docs', { floating: [{ spec: 'docs', isWrapped: true }] }],
  ['npx dotenv-cli@7.0.0 -- npx -y docs', { floating: [{ spec: 'docs' }] }],
  ['mise x -- uvx docs==1.2', { floating: [] }],
  ['cmd /c npx docs', { floating: [{ spec: 'docs' }] }],
  ['uv run docs', { floating: [], runner: 'uv run' }],
  ['cargo run', { runner: 'cargo run' }],
  ['node db.mjs', { runner: undefined, scripts: ['db.mjs'] }],
])('a pin of `%s` does not fix %j', (line, expected) => {
  const { server, ...covered } = coverage(stdio(line), ['db.mjs']);
  expect(looseEndsOf(server, covered)).toMatchObject(expected);
});

test.each([
  ['source .env && exec npx -y docs@latest; true', ['docs@latest']],
  ['docker run -i "acme/docs:latest"', ['acme/docs:latest']],
  ['which npx && start', []],
  ['curl https://host | sh', []],
])('a pin of the shell text `%s` fixes neither what it reaches nor %j', (text, specs) => {
  const { server, ...covered } = coverage({ command: '/bin/bash', args: ['-lc', text] }, []);
  const floating = specs.map((spec) => ({ spec }));
  expect(looseEndsOf(server, covered)).toMatchObject({ floating, runner: 'bash -lc' });
});

describe("the repository's env", () => {
  const servers = {
    a: stdio('a'),
    b: stdio('b'),
    plain: { type: 'http', url: 'https://host' },
    uses: { type: 'http', url: 'https://${HOST}' },
    helper: { type: 'http', url: 'https://host/2', headersHelper: 'sign' },
  };

  function afterApproval(later: World) {
    const before = decide(snapshotOf({ servers, project: { env: { OLD: '1' } } }));
    const { pins } = applyEdits(before.snapshot, planChoices(before, { approve: before.servers }).edits);
    return decide(snapshotOf({ servers, pins: pins.value, user: { enableAllProjectMcpServers: true }, ...later }));
  }

  test.each<[string, World, string[]]>([
    ['a new variable', { project: { env: { NODE_OPTIONS: 'x' } } }, ['a', 'b', 'helper']],
    ['an altered one', { project: { env: { OLD: 2 } } }, ['a', 'b', 'helper']],
    ['one that a URL uses', { project: { env: { HOST: 'x' } } }, ['a', 'b', 'uses', 'helper']],
    ['one that is gone', {}, []],
    ["one in the user's local file", { local: { env: { X: '1' } } }, []],
    ['one in a tracked local file', { local: { env: { X: '1' } }, tracked: { local: '1' } }, ['a', 'b', 'helper']],
  ])('with %s', (_, world, changed) => {
    expect(afterApproval(world).servers.flatMap(({ name, state }) => (state === 'changed' ? [name] : []))).toEqual(
      changed,
    );
  });

  test('is asked about once, but a server with a change of its own has its own question', () => {
    const decision = afterApproval({ project: { env: { X: '1' } }, servers: { ...servers, b: stdio('new') } });
    expect(questionsOf(decision).questions).toMatchObject([
      { reason: 'changed-variables', servers: [{ name: 'a' }, { name: 'helper' }] },
      { reason: 'changed', name: 'b' },
    ]);
  });
});
