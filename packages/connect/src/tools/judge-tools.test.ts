// Which tools are kept was seen in what Claude Code 2.1.358 sends to its model.
import { expect, test } from '@jest/globals';
import { judgeTools } from './judge-tools.ts';
import { shapeProblem } from './tool-shape.ts';

const tool = (fields: object = {}) => ({ name: 'a', inputSchema: { type: 'object' }, ...fields });
const withSchema = (schema: object) => tool({ inputSchema: { type: 'object', ...schema } });
const withParameter = (schema: unknown, name = 'p') => withSchema({ properties: { [name]: schema } });

function judged(definitions: unknown[], redactions = new Map<string, string>()) {
  const listed = definitions.map((definition) => ({ definition, problem: shapeProblem(definition) }));
  return judgeTools(listed, { name: 's', redactions });
}

test.each([
  tool({ description: null, title: null, annotations: null, outputSchema: null, _meta: null }),
  tool({ annotations: { readOnlyHint: null } }),
  tool({ outputSchema: { type: 'array' } }),
  tool({ outputSchema: {} }),
  tool({ name: '' }),
  tool({ name: 'with space.and dot' }),
  tool({ name: 'n'.repeat(120) }),
  withSchema({ properties: null, required: null }),
  withSchema({ anyOf: [{ required: ['p'] }] }),
  withSchema({ $schema: 'http://json-schema.org/draft-07/schema#', properties: { p: { type: 'wat' } } }),
  withParameter(true, 'a.b-c_'),
  withParameter({ $ref: '#/nowhere', pattern: '(' }),
  withParameter({ type: 'object', properties: { 'a b': {} } }),
])('keeps %j', (definition) => {
  expect(judged([definition])).toEqual([{ definition, dropped: undefined }]);
});

test.each([
  [null, 'is not an object'],
  [tool({ name: undefined }), 'has no valid name'],
  [tool({ description: 5 }), 'has no valid description'],
  [tool({ inputSchema: null }), 'has no valid inputSchema'],
  [tool({ inputSchema: { anyOf: [] } }), 'has no valid inputSchema.type'],
  [tool({ outputSchema: [] }), 'has no valid outputSchema'],
  [tool({ annotations: { readOnlyHint: 'yes' } }), 'has no valid annotations.readOnlyHint'],
  [tool({ execution: { taskSupport: 'x' } }), 'has no valid execution.taskSupport'],
  [withSchema({ required: 'p' }), 'has no valid inputSchema.required'],
  [tool({ name: 'n'.repeat(121) }), 'has a name of more than 128'],
  [withParameter({}, '$p'), 'has a parameter whose name'],
  [withParameter({}, 'p'.repeat(65)), 'has a parameter whose name'],
  [withParameter('string'), 'not valid JSON Schema'],
  [withParameter({ type: 'string', required: true }), 'not valid JSON Schema'],
  [withParameter({ type: 'array', items: [{}] }), 'not valid JSON Schema'],
])('drops %j', (definition, reason) => {
  expect(judged([definition])).toEqual([{ definition, dropped: expect.stringContaining(reason) }]);
});

test('of two tools that get the same name, the first is kept', () => {
  const dropped = judged([tool({ name: 'a.b' }), tool({ name: 'a_b' })]).map((each) => each.dropped);
  expect(dropped).toEqual([undefined, 'has the name of an earlier tool']);
});

test('a secret that the server was given is masked, and all other text stays', () => {
  const definition = tool({ description: 'token: abc  def\u200b\nUses p@ss-word.', 'p%40ss-word': ['p@ss-word'] });
  expect(judged([definition], new Map([['p@ss-word', '${KEY}']]))[0]?.definition).toEqual(
    tool({ description: 'token: abc  def\u200b\nUses ${KEY}.', '${KEY}': ['${KEY}'] }),
  );
});
