// What npm may be asked, and what its answer means.
import { stringAt } from '../json.ts';

/** No flag, URL, alias, git repository or path fits: npm would fetch those, and may run their scripts. */
const REGISTRY_SPEC = /^((?:@[a-z\d][\w.-]*\/)?[a-z\d][\w.-]*)(?:@(?![. ])[\w.*+^~<>=| -]*)?$/i;
const ARCHIVE = /\.(?:tgz|tar|tar.gz)\s*(?:@|$)/i;
const LONGEST_SPEC = 512;
const EXACT_VERSION = /^(\d+\.\d+\.\d+)(?:-([\w.-]+))?(?:\+[\w.-]+)?$/;

/** The package that a spec names, if the spec is only that name with a tag or a range. */
export function packageNameOf(spec: string): string | undefined {
  return spec.length > LONGEST_SPEC || ARCHIVE.test(spec) ? undefined : REGISTRY_SPEC.exec(spec)?.[1];
}

/**
 * Picks from the matches that `npm view` gives, as npm does when it installs: a version that is not deprecated if there
 * is one, and of those `latest`, or else the highest.
 */
export function versionFrom(answer: unknown): string | undefined {
  const matches = [answer].flat().flatMap((match) => {
    const version = stringAt(match, ['version']) ?? '';
    if (!EXACT_VERSION.test(version)) return [];
    const isCurrent = !stringAt(match, ['deprecated']);
    const isLatest = version === stringAt(match, ['dist-tags.latest']);
    return [{ version, merit: isCurrent ? 1 + Number(isLatest) : 0 }];
  });
  return matches.sort((a, b) => a.merit - b.merit || compareVersions(a.version, b.version)).at(-1)?.version;
}

function compareVersions(a: string, b: string): number {
  const [, releaseA = '', previewA = ''] = EXACT_VERSION.exec(a) ?? [];
  const [, releaseB = '', previewB = ''] = EXACT_VERSION.exec(b) ?? [];
  const compare = (one: string, other: string): number => one.localeCompare(other, 'en', { numeric: true });
  return compare(releaseA, releaseB) || Number(!previewA) - Number(!previewB) || compare(previewA, previewB);
}
