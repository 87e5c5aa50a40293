import type { FileProblem } from '@mcpctl/core';
import { serversInYaml } from '#yaml';

const OPENING = /^\uFEFF?---[^\S\n]*\n/;
const CLOSING = /^---/m;
/** The key itself, and YAML's other ways of spelling it. Most agent files have none, and are spared the parser. */
const MAY_NAME_SERVERS = /mcpServers|\\(?:x[4-7]|u00[4-7]|U000000[4-7]|\r?\n)|!!binary/;
const LONGEST_FRONT_MATTER = 256 * 1024;
const FIRST_LINE = 2;

interface Parsed {
  readonly servers?: readonly { readonly name: string; readonly raw: unknown; readonly line: number }[];
  readonly problem?: FileProblem;
}

/** The servers that an agent file defines itself. One that is given by name alone is defined, and judged, elsewhere. */
export function serversInFrontMatter(text: string): Parsed {
  const start = OPENING.exec(text)?.[0].length;
  if (start === undefined) return {};
  const rest = text.slice(start);
  const yaml = rest.slice(0, CLOSING.exec(rest)?.index);
  if (!MAY_NAME_SERVERS.test(yaml)) return {};
  const broken = (cause: string, linesBefore: number): Parsed => ({
    problem: { kind: 'syntax', cause, line: FIRST_LINE + linesBefore },
  });
  if (yaml.length > LONGEST_FRONT_MATTER) return broken('has front matter larger than the limit of 256 KiB', 0);
  // A reader that ends the front matter there would start something other than what we show.
  const unclear = yaml.split('\n').findIndex((line) => line.includes('---'));
  if (unclear >= 0) return broken('has "---" inside its front matter, whose end is then unclear', unclear);

  const found = serversInYaml(yaml);
  if ('cause' in found) return broken(`has front matter that ${found.cause}`, found.linesBefore);
  return { servers: found.map(({ name, raw, linesBefore }) => ({ name, raw, line: FIRST_LINE + linesBefore })) };
}
