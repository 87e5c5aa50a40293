// What a pin of a server would not fix.
import type { ValidDefinition } from '../servers/definitions.ts';
import type { StdioEntry } from '../servers/entry.ts';
import { packagesOf, projectRunnerOf, type Package } from '../servers/launchers.ts';
import { programOf } from '../servers/program.ts';
import { isTracked, type Coverage } from './coverage.ts';
import { wrappedPackagesOf } from './wrapped-packages.ts';

export interface LooseEnds {
  /** Packages and images with no exact version. */
  readonly floating: readonly Package[];
  /** Such as `uv run` or `sh -c`, which reaches code that the entry does not name. */
  readonly runner?: string;
  /** Named scripts that git tracks, whose imports are not covered. */
  readonly scripts: readonly string[];
  /** Named scripts that git does not track, such as the output of a build. */
  readonly untracked: readonly string[];
}

const SCRIPT = /\.(?:[cm]?[jt]sx?|py|rb|php|pl|sh|bash|zsh|ps1|lua|go|exs|jar)$|(?:^|\/)[^./]+$/;

export function floatingPackages({ entry }: Pick<ValidDefinition, 'entry'>): Package[] {
  if (entry.type !== 'stdio') return [];
  const own = packagesOf(entry);
  const wrapped = wrappedPackagesOf(entry).filter(({ spec }) => own.every((each) => each.spec !== spec));
  return [...own, ...wrapped].filter(({ isExact }) => !isExact);
}

export function looseEndsOf(definition: ValidDefinition, { files }: Coverage): LooseEnds {
  const { entry } = definition;
  const scripts = files.filter(({ path, isWay }) => !isWay && SCRIPT.test(path));
  return {
    floating: floatingPackages(definition),
    runner: entry.type === 'stdio' ? (projectRunnerOf(entry) ?? shellOf(entry)) : undefined,
    scripts: scripts.filter(isTracked).map(({ path }) => path),
    untracked: scripts.filter((file) => !isTracked(file)).map(({ path }) => path),
  };
}

function shellOf(entry: StdioEntry): string | undefined {
  const { program, args } = programOf(entry);
  const isShell = /^(?:(?:ba|da|z|k|fi)?sh|pwsh|powershell)$/.test(program);
  const flag = isShell ? args.find((word) => /^-(?:[eilux]{0,5}c|Command)$/.test(word)) : undefined;
  return flag && `${program} ${flag}`;
}
