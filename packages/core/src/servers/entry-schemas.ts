// What Claude Code accepts as an entry of each type.
import * as v from 'valibot';
import { isObject, type JsonObject } from '../json.ts';
import { lazily } from '../remembered.ts';

// The messages are ours because valibot's own quote the value, which may be a secret.
const NOT_WHOLE = 'must be a whole number above 0';
const text = v.string('must be a string');
const nonEmptyText = v.pipe(text, v.nonEmpty('must not be empty'));
const wholeNumber = v.pipe(v.number(NOT_WHOLE), v.safeInteger(NOT_WHOLE), v.minValue(1, NOT_WHOLE));
const trueOrFalse = v.boolean('must be true or false');
const anObject = v.custom<JsonObject>(isObject, 'must be an object');
// Not `v.record`, which skips keys such as `constructor` unchecked.
const textByName = v.pipe(
  anObject,
  v.check(
    (record) => firstNonString(record) === undefined,
    ({ input }) => `has a value for "${firstNonString(input)}" that is not a string`,
  ),
  v.transform((record) => record as Readonly<Record<string, string>>),
);

const common = {
  timeout: v.optional(wholeNumber),
  alwaysLoad: v.optional(trueOrFalse),
};
const socketFields = { url: text, headers: v.optional(textByName, {}), headersHelper: v.optional(text), ...common };

export const stdioSchema = lazily(() =>
  v.object(
    {
      command: nonEmptyText,
      args: v.optional(v.array(text, 'must be an array of strings'), []),
      env: v.optional(textByName, {}),
      ...common,
    },
    'is missing',
  ),
);

export const socketSchema = lazily(() => v.object(socketFields, 'is missing'));

export const httpSchema = lazily(() => {
  const oauthSchema = v.object({
    clientId: v.optional(text),
    callbackPort: v.optional(wholeNumber),
    scopes: v.optional(nonEmptyText),
    authServerMetadataUrl: v.optional(
      v.pipe(
        text,
        v.check((url) => url.startsWith('https://') && URL.canParse(url), 'must be an https URL'),
      ),
    ),
  });
  const toolSchema = v.object(
    {
      name: text,
      permission_policy: v.optional(
        v.picklist(
          ['always_allow', 'always_ask', 'always_deny'],
          'must be "always_allow", "always_ask" or "always_deny"',
        ),
      ),
    },
    'is missing',
  );
  const toolPermissions = v.pipe(
    anObject,
    v.check(
      (record) => Object.values(record).every((value) => value === 'allow' || value === 'ask' || value === 'blocked'),
      'must give each tool "allow", "ask" or "blocked"',
    ),
  );
  return v.object(
    {
      ...socketFields,
      oauth: v.optional(v.pipe(anObject, oauthSchema)),
      request_timeout_ms: v.fallback(v.optional(wholeNumber), undefined),
      // We have no use for these, but Claude Code skips the entry if one is malformed.
      tools: v.optional(v.array(v.pipe(anObject, toolSchema), 'must be an array of objects')),
      toolPermissions: v.optional(toolPermissions),
      discoveryCache: v.optional(trueOrFalse),
    },
    'is missing',
  );
});

function firstNonString(record: JsonObject): string | undefined {
  return Object.keys(record).find((key) => typeof record[key] !== 'string');
}
