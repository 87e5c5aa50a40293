import type { JsonObject, KeyPath } from '../json.ts';
import type { Environment } from '../connection/launch-types.ts';

/** Decides how a file is read and written. */
export type FileKind =
  | 'state'
  | 'user-settings'
  | 'project-settings'
  | 'managed'
  | 'mcp'
  | 'pins'
  | 'credentials'
  | 'keychain'
  | 'needs-auth'
  | 'argument'
  | 'plugin'
  | 'other';

export interface FileProblem {
  readonly kind: 'unreadable' | 'too-large' | 'encoding' | 'too-deep' | 'syntax' | 'shape';
  /** Follows the file's name in a sentence, as in "is not a regular file". */
  readonly cause: string;
  readonly line?: number;
}

/** A JSON file as it was read. One that is missing or has a problem has the value `{}`. */
export interface ConfigFile {
  readonly kind: FileKind;
  /** Absolute, or a label for what is not on disk. */
  readonly path: string;
  readonly exists: boolean;
  readonly text?: string;
  readonly value: JsonObject;
  readonly problem?: FileProblem;
  /** The first comment, or else the first trailing comma. Claude Code skips a file that has either. */
  readonly notStrict?: { readonly what: 'comment' | 'trailing comma'; readonly line: number };
}

/** A key in a file. */
export interface Place {
  readonly file: ConfigFile;
  readonly path: KeyPath;
}

export interface Folders {
  /** The working folder. It and the other folders of the project have their symlinks resolved. */
  readonly cwd: string;
  readonly home: string;
  /** `~/.claude`, or `$CLAUDE_CONFIG_DIR`. */
  readonly config: string;
  /** Where the user's own `headersHelper` runs: the config folder, or the home folder until that exists. */
  readonly helper: string;
  /** The nearest folder with a `.git`. */
  readonly checkout?: string;
  /** The folder under which trust and local servers are stored: for a worktree, its main repository. */
  readonly project: string;
  /** The folder whose `.claude/settings.local.json` takes the user's answers. */
  readonly local: string;
  /** The working folder and its parents, up to the checkout if there is one. */
  readonly covering: readonly string[];
}

export const OPTIONAL_SOURCES = ['user', 'project', 'local'] as const;
export type OptionalSource = (typeof OPTIONAL_SOURCES)[number];
export type Source = OptionalSource | 'flag' | 'managed';

export interface SettingsFiles {
  readonly user: ConfigFile;
  readonly project: ConfigFile;
  /** The working folder's own `settings.local.json`, where that is not `local`. */
  readonly nearLocal?: ConfigFile;
  readonly local: ConfigFile;
  readonly flag?: ConfigFile;
  /** Weakest first. */
  readonly managed: readonly ConfigFile[];
}

export interface Plugin {
  /** `ID@MARKET`. */
  readonly id: string;
  readonly name: string;
  readonly root: string;
  readonly dataFolder: string;
  /** The options that its manifest declares. */
  readonly declaredOptions: JsonObject;
  /** Each object of servers, weakest first. */
  readonly serverLists: readonly Place[];
}

/** Everything that the rules depend on, read once. */
export interface Snapshot {
  readonly platform: NodeJS.Platform;
  readonly env: Environment;
  readonly folders: Folders;
  /** What `--setting-sources` keeps. */
  readonly sources: readonly OptionalSource[];
  /** `.claude.json`. */
  readonly state: ConfigFile;
  readonly settings: SettingsFiles;
  /** The `.mcp.json` of each folder from the top down to the working folder, missing ones too. */
  readonly mcpFiles: readonly ConfigFile[];
  readonly managedMcp: ConfigFile;
  readonly pins: ConfigFile;
  /** Those that are enabled and installed. */
  readonly plugins: readonly Plugin[];
  /** Whether the local settings are known to be the user's own, not the repository's. Moot in a trusted folder. */
  readonly localSettingsAreOwn: boolean;
}

/** The snapshot with each of Claude Code's files, and the pins, passed through `transform`. */
export function mapFiles(snapshot: Snapshot, transform: (file: ConfigFile) => ConfigFile): Snapshot {
  const { user, project, nearLocal, local, flag, managed } = snapshot.settings;
  return {
    ...snapshot,
    state: transform(snapshot.state),
    settings: {
      user: transform(user),
      project: transform(project),
      nearLocal: nearLocal && transform(nearLocal),
      local: transform(local),
      flag: flag && transform(flag),
      managed: managed.map(transform),
    },
    mcpFiles: snapshot.mcpFiles.map(transform),
    managedMcp: transform(snapshot.managedMcp),
    pins: transform(snapshot.pins),
  };
}
