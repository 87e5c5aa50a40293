import { join } from 'node:path';
import { git, type Repository } from './git.ts';

const PATHSPECS = ['--', '*.mcp.json', '*.claude', '*.claude/*'];
const FOLDER = /^(?:|(.*?)\/)(?:\.mcp\.json$|\.claude(?:\/|$))/s;

/**
 * The folders of a checkout in which git tracks a `.mcp.json` or a `.claude`, or did at a revision. Nothing if git
 * fails.
 */
export function configFolders(repository: Repository, checkout: string, revision: string): string[] | undefined {
  const deleted = ['diff-index', '--cached', '--name-only', '--diff-filter=D', '-z', '--end-of-options', revision];
  const listings = [['ls-files', '-z'], deleted].map((args) => git(repository, checkout, [...args, ...PATHSPECS]));
  if (listings.includes(undefined)) return undefined;
  const matches = listings.flatMap((listing) => String(listing).split('\0')).map((path) => FOLDER.exec(path));
  return [...new Set(matches.flatMap((match) => (match ? [join(checkout, match[1] ?? '')] : [])))];
}
