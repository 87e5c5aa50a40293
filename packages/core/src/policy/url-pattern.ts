// The `serverUrl` patterns of allow and deny rules.
import { globIndex } from './glob-index.ts';

const PATTERN = /^(\*|[a-z][a-z\d+.-]*):\/\/(\[[^\]]*\]|[^/:?#@]+)(?::(\*|\d+))?(\/[^#]*)?$/i;
const DEFAULT_PORTS: Readonly<Record<string, string>> = { 'http:': '80', 'https:': '443', 'ws:': '80', 'wss:': '443' };

interface Pattern<Value> {
  readonly scheme: string;
  readonly host: string;
  readonly port?: string;
  readonly value: Value;
}

/**
 * Gives the values of the patterns that match an address, looking only at those for its host and path.
 * A deny rule also matches the other spellings of a path, so that none slips past it.
 */
export function urlMatcher<Value>(
  patterns: readonly (readonly [pattern: string, value: Value])[],
  list: 'allow' | 'deny',
): (address: string) => Value[] {
  const always = patterns.filter(([pattern]) => pattern === '*').map(([, value]) => value);
  const byHost = globIndex(() => globIndex((): Pattern<Value>[] => []));
  for (const [pattern, value] of patterns) {
    const [, scheme, host, port, path] = PATTERN.exec(pattern) ?? [];
    if (scheme === undefined || host === undefined) continue;
    const globs = path === undefined ? ['*'] : new Set(list === 'allow' ? [path] : [path, plainPath(path)]);
    for (const glob of globs) byHost.at(patternHost(host)).at(glob).push({ scheme, host, port, value });
  }
  return (address) => {
    if (patterns.length === always.length || !URL.canParse(address)) return always;
    const url = new URL(address);
    const found = byHost
      .matching([plainHost(url.hostname)])
      .flatMap((byPath) => byPath.matching(list === 'allow' ? [url.pathname + url.search] : spellingsOfPath(url)))
      .flat()
      .filter(({ scheme }) => scheme === '*' || `${scheme.toLowerCase()}:` === url.protocol)
      .filter(({ host, port }) => portMatches(port, host, url));
    return [...always, ...found.map(({ value }) => value)];
  };
}

function spellingsOfPath({ pathname, search }: URL): string[] {
  return [pathname, plainPath(pathname)].flatMap((path) => [path + search, path, path.replace(/\/$/, '')]);
}

function portMatches(port: string | undefined, host: string, url: URL): boolean {
  if (port === undefined) return host.includes('*') || url.port === '';
  return port === '*' || Number(port) === Number(url.port || DEFAULT_PORTS[url.protocol]);
}

/** Spelled as a parsed URL's host is, which turns other scripts into punycode. */
function patternHost(host: string): string {
  const asUrl = `http://${host}`;
  return plainHost(!host.includes('*') && URL.canParse(asUrl) ? new URL(asUrl).hostname : host);
}

function plainHost(host: string): string {
  return host.toLowerCase().replace(/\.$/, '');
}

/** As a server may read it: decoded, with no empty, `.` or `..` segment. */
function plainPath(path: string): string {
  const decoded = path.replace(/(?:%[\da-f]{2})+/gi, (escapes) =>
    Buffer.from(escapes.replaceAll('%', ''), 'hex').toString(),
  );
  const segments: string[] = [];
  for (const segment of decoded.split('/')) {
    if (segment === '..') segments.pop();
    else if (segment !== '' && segment !== '.') segments.push(segment);
  }
  return `/${segments.join('/')}${segments.length > 0 && decoded.endsWith('/') ? '/' : ''}`;
}
