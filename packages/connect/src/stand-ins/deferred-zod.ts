// The MCP client builds some two thousand schemas as it starts, and a health check uses a few dozen. Here each is built
// when it is first used. The bundler warns if the client asks for an export that is missing.
import * as zod from 'zod';

export { clone, NEVER, safeParse, ZodIssueCode } from 'zod';

/** Methods that only derive one schema from another, and so can wait as well. */
const DERIVATIONS = new Set<string | symbol>(
  'catch catchall default extend int loose max merge meta min optional or refine strict strip'.split(' '),
);

zod.config({
  // Compiling a parser for each object schema pays only after many uses.
  jitless: true,
  // The default walks, and so builds, every nested schema in order to support cyclic input. JSON has no cycles.
  memoizer: { attach() {}, guard() {}, alloc: (_schema, _payload, empty) => empty },
});

export const any = deferring(zod.any);
export const array = deferring(zod.array);
export const boolean = deferring(zod.boolean);
export const coerce = { number: deferring(zod.coerce.number) };
export const discriminatedUnion = deferring(zod.discriminatedUnion);
export const intersection = deferring(zod.intersection);
export const iso = { datetime: deferring(zod.iso.datetime) };
export const lazy = deferring(zod.lazy);
export const literal = deferring(zod.literal);
export const looseObject = deferring(zod.looseObject);
export const number = deferring(zod.number);
export const object = deferring(zod.object);
export const optional = deferring(zod.optional);
export const preprocess = deferring(zod.preprocess);
export const record = deferring(zod.record);
export const string = deferring(zod.string);
export const union = deferring(zod.union);
export const unknown = deferring(zod.unknown);
export const url = deferring(zod.url);
const enumOf = deferring(zod.enum);
const nullOnly = deferring(zod.null);
export { enumOf as enum, nullOnly as null };

type Builder = (...args: never[]) => object;

class Pending {
  #schema?: object;
  readonly #build: () => object;

  constructor(build: () => object) {
    this.#build = build;
  }

  get schema(): object {
    return (this.#schema ??= this.#build());
  }
}

const FORWARDING: ProxyHandler<Pending> = {
  get(pending, key) {
    if (!DERIVATIONS.has(key)) return Reflect.get(pending.schema, key);
    return deferring((...args) => (Reflect.get(pending.schema, key) as Builder).apply(pending.schema, args));
  },
  has: (pending, key) => key in pending.schema,
};

function deferring<Build extends Builder>(build: Build): Build {
  return ((...args) => new Proxy(new Pending(() => build(...args)), FORWARDING)) as Builder as Build;
}
