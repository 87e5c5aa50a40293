import type { JsonObject, KeyPath } from '../json.ts';
import type { Environment } from '../connection/launch-types.ts';
import type { PluginScope } from '../servers/scopes.ts';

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
  | 'repository-plugin'
  | 'agent'
  | 'other';

export interface FileProblem {
  readonly kind: 'unreadable' | 'too-large' | 'encoding' | 'too-deep' | 'syntax' | 'shape' | 'not-followed';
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
  /** In a file that is not JSON, where the path cannot be looked up. */
  readonly line?: number;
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
  readonly scope: PluginScope;
  readonly isOnByDefault: boolean;
  /** A repository's skills plugin never loads beside a plugin of the user's with the same name, even one that is off. */
  readonly isHidden?: boolean;
  readonly root: string;
  /** For a repository's plugin, its root within the repository. */
  readonly source?: string;
  readonly dataFolder: string;
  /** The options that its manifest declares. */
  readonly declaredOptions: JsonObject;
  /** The values of its sensitive options, from the token store. */
  readonly storedSecrets: JsonObject;
  /** Each object of servers, weakest first. */
  readonly serverLists: readonly Place[];
  /** The bundles that it names and Claude Code has not unpacked, so that their servers are unknown. */
  readonly packedBundles: readonly { readonly bundle: string; readonly place: Place }[];
}

/** A server in the front matter of one of the repository's agent files. */
export interface AgentServer extends Place {
  readonly name: string;
  readonly raw: unknown;
  /** The file's path within the repository. */
  readonly source: string;
}

/** A file of the repository that an entry names. */
export interface NamedFile {
  /** Within the repository, with forward slashes. */
  readonly path: string;
  /** Whether it is a link or a submodule that leads to the named file, and so decides what that is. */
  readonly isWay: boolean;
  /** The object that git's index has for it, or one for each side of a conflict. Absent if git does not track it. */
  readonly version?: string;
}

/** The settings, and the files that servers can be added to. */
export interface Config {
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
  /** Whether the local settings are known to be the user's own, not the repository's. Moot in a trusted folder. */
  readonly localSettingsAreOwn: boolean;
}

/** Everything that the rules depend on, read once. */
export interface Snapshot extends Config {
  readonly pins: ConfigFile;
  /** The user's that any settings switch on, and all of the repository's. */
  readonly plugins: readonly Plugin[];
  readonly agentServers: readonly AgentServer[];
  /** The repository's agent and plugin files that cannot be used, each with its problem. */
  readonly brokenSources: readonly ConfigFile[];
  /** The settings of the project's folders above the working one, which Claude Code does not read from here. */
  readonly outerSettings: readonly ConfigFile[];
  /**
   * The repository's files behind each of some absolute paths: none, one, or more where a link leads on. This is the
   * one part that is read on demand, as it may start git. An answer never changes.
   */
  readonly filesAt: (paths: readonly string[]) => ReadonlyMap<string, readonly NamedFile[]>;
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
