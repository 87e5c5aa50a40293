// The first mention of Node's `Headers` or `Response` loads the whole of its `fetch`, which we do not use. These are
// the parts of the two that the MCP client and `node-fetch.ts` need.

type Pairs = Iterable<readonly [name: string, value: string]>;

/** Leaves the checking of names and values to `node:http`. */
export class Headers {
  readonly #values = new Map<string, string>();

  constructor(init: Pairs | Readonly<Record<string, string>> = {}) {
    for (const [name, value] of Symbol.iterator in init ? init : Object.entries(init)) this.set(name, value);
  }

  get(name: string): string | null {
    return this.#values.get(name.toLowerCase()) ?? null;
  }

  has(name: string): boolean {
    return this.#values.has(name.toLowerCase());
  }

  set(name: string, value: string): void {
    this.#values.set(name.toLowerCase(), value);
  }

  delete(name: string): void {
    this.#values.delete(name.toLowerCase());
  }

  [Symbol.iterator](): Iterator<[string, string]> {
    return this.#values.entries();
  }
}

export class Response {
  readonly status: number;
  readonly ok: boolean;
  readonly headers: Headers;
  readonly #chunks: AsyncIterable<Uint8Array> | null;
  #body?: ReadableStream<Uint8Array>;

  constructor(chunks: AsyncIterable<Uint8Array> | null, { status, headers }: { status: number; headers: Pairs }) {
    this.status = status;
    this.ok = status >= 200 && status < 300;
    this.headers = new Headers(headers);
    this.#chunks = chunks;
  }

  get body(): ReadableStream<Uint8Array> | null {
    return this.#chunks && (this.#body ??= ReadableStream.from(this.#chunks));
  }

  async text(): Promise<string> {
    const chunks: Uint8Array[] = [];
    for await (const chunk of this.#chunks ?? []) chunks.push(chunk);
    return new TextDecoder().decode(Buffer.concat(chunks));
  }

  async json(): Promise<unknown> {
    return JSON.parse(await this.text());
  }
}
