// Reads the command lines of the programs that fetch or find the code that they run.
import type { StdioEntry } from './entry.ts';
import { bareName, programOf } from './program.ts';

/** A package or image that a command line names. */
export interface Package {
  /** Such as `npx` or `pnpm dlx`. */
  readonly launcher: string;
  readonly registry: keyof typeof EXACT_VERSIONS;
  /** As written, with its version if it has one. */
  readonly spec: string;
  readonly isExact: boolean;
  /** The argument that ends with `spec`. */
  readonly argument: number;
  /** Another program starts the launcher. `argument` is then the launcher's. */
  readonly isWrapped?: boolean;
}

interface Launcher {
  readonly registry: Package['registry'];
  /** Flags whose value is a package. Beside one, the first operand is only a program's name. */
  readonly packageFlags?: RegExp;
  /** The other flags that take a value. */
  readonly valueFlags?: RegExp;
}

const EXACT_VERSIONS = {
  npm: /.@[v=]?\d+\.\d+\.\d+(?:[-+][\w.+-]+)?$|#[\da-f]{40}$/,
  pypi: /(?:==|@)v?\d[\w.!+-]*$|@[\da-f]{40}(?:#.*)?$/,
  image: /@sha256:[\da-f]{64}$|:v?\d+\.\d+\.\d+[\w.-]*$/,
  go: /@(?:v\d+\.\d+\.\d+[\w.+-]*|[\da-f]{12,40})$/,
} as const;

const NPM: Launcher = {
  registry: 'npm',
  packageFlags: /^(?:-p|--package)$/,
  valueFlags:
    /^(?:-[cwC]|--(?:call|registry|cache|prefix|userconfig|loglevel|workspace|node-options|allow-build|reporter))$/,
};
const PYPI: Launcher = {
  registry: 'pypi',
  packageFlags: /^--(?:from|spec)$/,
  valueFlags:
    /^(?:-[cfipw]|--(?:python|with(?:-editable|-requirements)?|(?:default-|extra-)?index(?:-url)?|constraints|directory|project|env-file|cache-dir|refresh-package|prerelease|exclude-newer|pip-args))$/,
};
const IMAGE: Launcher = {
  registry: 'image',
  // Nearly all of its many flags take a value, so those that take none are named instead.
  valueFlags:
    /^(?!(?:-[ditqP]+|--(?:rm|init|interactive|tty|detach|privileged|read-only|quiet|publish-all|sig-proxy))$)/,
};

const LAUNCHERS: ReadonlyMap<string, Launcher> = new Map([
  ...['npx', 'npm exec', 'npm x', 'bunx', 'bun x', 'pnpx', 'pnpm dlx', 'yarn dlx'].map((name) => [name, NPM] as const),
  ...['uvx', 'uv tool run', 'pipx run'].map((name) => [name, PYPI] as const),
  ...['docker run', 'docker container run', 'podman run'].map((name) => [name, IMAGE] as const),
  ['go run', { registry: 'go', valueFlags: /^-(?:C|tags|ldflags|mod)$/ }],
]);

const LAUNCHER_PROGRAMS: readonly string[] = [...new Set([...LAUNCHERS.keys()].map((name) => name.replace(/ .*/, '')))];

/** Programs that run whatever a project's own files say, by the subcommands that do so. */
const PROJECT_RUNNERS: Readonly<Record<string, RegExp>> = {
  ...Object.fromEntries(
    ['uv', 'poetry', 'pipenv', 'pdm', 'hatch', 'pixi', 'cargo', 'go', 'dotnet', 'swift', 'mix'].map((name) => [
      name,
      /^run$/,
    ]),
  ),
  ...Object.fromEntries(
    ['npm', 'pnpm', 'yarn', 'bun', 'deno', 'bundle'].map((name) => [name, /^(?:run|start|task|exec)$/]),
  ),
  ...Object.fromEntries(['make', 'just', 'gradle', 'gradlew', 'mvn', 'mvnw'].map((name) => [name, /^/])),
  docker: /^compose$/,
};

export function mayNameLauncher(text: string): boolean {
  return LAUNCHER_PROGRAMS.some((program) => text.includes(program));
}

export function isLauncher(command: string): boolean {
  return LAUNCHER_PROGRAMS.includes(bareName(command));
}

/** The packages that an entry would fetch. A path is none. */
export function packagesOf(entry: StdioEntry): Package[] {
  const { program, args } = programOf(entry);
  if (!LAUNCHER_PROGRAMS.includes(program)) return [];
  const words =
    [0, 1, 2].map((count) => [program, ...args.slice(0, count)]).find((each) => LAUNCHERS.has(each.join(' '))) ?? [];
  const launcher = words.join(' ');
  const { registry, packageFlags, valueFlags } = LAUNCHERS.get(launcher) ?? {};
  if (!registry) return [];
  const found: { spec: string; argument: number }[] = [];
  for (let argument = entry.args.length - args.length + words.length - 1; argument < entry.args.length; argument++) {
    const word = entry.args[argument] ?? '';
    const [flag = '', attached] = word.split(/=(.*)/s);
    if (!word.startsWith('-')) {
      if (found.length === 0) found.push({ spec: word, argument });
      break;
    }
    const isPackageFlag = packageFlags?.test(flag) === true;
    if (attached === undefined && word !== '--' && (isPackageFlag || valueFlags?.test(flag))) argument++;
    if (isPackageFlag) found.push({ spec: attached ?? entry.args[argument] ?? '', argument });
  }
  return found
    .filter(({ spec }) => !/^(?:$|[./~]|file:|[A-Za-z]:[\\/])/.test(spec) && (registry !== 'go' || spec.includes('@')))
    .map((each) => ({ ...each, launcher, registry, isExact: EXACT_VERSIONS[registry].test(each.spec) }));
}

/** Such as `uv run`, for an entry that reaches a project's code without naming it. */
export function projectRunnerOf(entry: StdioEntry): string | undefined {
  const { program, args } = programOf(entry);
  const subcommands = Object.hasOwn(PROJECT_RUNNERS, program) ? PROJECT_RUNNERS[program] : undefined;
  if (!subcommands || packagesOf(entry).length > 0) return undefined;
  if (subcommands.test('')) return program;
  const subcommand = args.find((word) => subcommands.test(word));
  return subcommand && `${program} ${subcommand}`;
}
