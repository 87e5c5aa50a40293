import { join } from 'node:path';
import { UserError, type ConfigFile } from '@mcpctl/core';
import type { Machine } from '../machine.ts';
import { namesInFolder } from '../files/paths.ts';
import { readFile, required } from '../files/read-file.ts';

const FILE_NAME = 'claude_desktop_config.json';
const WSL_USERS = '/mnt/c/Users';

export function readDesktopConfig(machine: Machine): ConfigFile {
  const files = desktopFolders(machine).map((folder) => readFile('other', join(folder, FILE_NAME)));
  // Under WSL, the folders of other Windows users cannot be read.
  const found = files.find(({ text }) => text !== undefined) ?? files.find(({ exists }) => exists);
  if (!found) {
    throw new UserError(
      `Found no ${FILE_NAME} of Claude Desktop.`,
      files.map(({ path }) => `Looked for ${path}`),
    );
  }
  return required(found);
}

function desktopFolders({ platform, env, home }: Machine): string[] {
  if (platform === 'darwin') return [join(home, 'Library', 'Application Support', 'Claude')];
  if (platform !== 'linux' || !(env.WSL_DISTRO_NAME ?? env.WSL_INTEROP)) {
    throw new UserError('Importing from Claude Desktop works only on macOS and WSL.');
  }
  const ownProfile = env.USERPROFILE?.replaceAll('\\', '/').replace(
    /^([a-z]):/i,
    (_, drive: string) => `/mnt/${drive.toLowerCase()}`,
  );
  const profiles = ownProfile ? [ownProfile] : namesInFolder(WSL_USERS).map((user) => join(WSL_USERS, user));
  return profiles.map((profile) => join(profile, 'AppData', 'Roaming', 'Claude'));
}
