// The `serverUrl` patterns of allow and deny rules.
const PATTERN = /^(\*|[a-z][a-z\d+.-]*):\/\/(\[[^\]]*\]|[^/:?#@]+)(?::(\*|\d+))?(\/[^#]*)?$/i;
const DEFAULT_PORTS: Readonly<Record<string, string>> = { 'http:': '80', 'https:': '443', 'ws:': '80', 'wss:': '443' };

/** A deny rule also matches the other spellings of a path, so that none slips past it. */
export function urlMatches(pattern: string, address: string, rule: 'allow' | 'deny'): boolean {
  if (pattern === '*') return true;
  const [, scheme, host, port, path] = PATTERN.exec(pattern) ?? [];
  if (scheme === undefined || host === undefined || !URL.canParse(address)) return false;
  const url = new URL(address);
  if (scheme !== '*' && `${scheme.toLowerCase()}:` !== url.protocol) return false;
  if (!globMatches(patternHost(host), plainHost(url.hostname)) || !portMatches(port, host, url)) return false;
  if (path === undefined) return true;
  if (rule === 'allow') return globMatches(path, url.pathname + url.search);
  const paths = [url.pathname, plainPath(url.pathname)].flatMap((each) => [
    each + url.search,
    each,
    each.replace(/\/$/, ''),
  ]);
  return [path, plainPath(path)].some((glob) => paths.some((each) => globMatches(glob, each)));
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

/** `*` is any run of characters. Not a regular expression, which many stars would send into backtracking. */
function globMatches(glob: string, text: string): boolean {
  const [first = '', ...middle] = glob.split('*');
  const last = middle.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let position = first.length;
  for (const part of middle) {
    const found = text.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return text.length - last.length >= position && text.endsWith(last);
}
