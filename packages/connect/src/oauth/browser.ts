import { spawn } from 'node:child_process';
import type { ConnectContext } from '../context.ts';
import { describeStartFailure } from '../processes/spawner.ts';
import { windowsProgram } from '../processes/windows-program.ts';

/** Does not wait: a browser may stay open long after us. The URL is one argument, and no shell sees it. */
export function openBrowser(url: URL, context: ConnectContext): void {
  const [command, ...args] = browserCommand(context);
  spawn(command, [...args, url.href], { env: context.env, stdio: 'ignore', detached: true })
    .on('error', (error) => context.onWarning?.(`no browser was opened: ${describeStartFailure(error)}.`))
    .unref();
}

export function browserCommand({ env, platform }: Pick<ConnectContext, 'env' | 'platform'>): [string, ...string[]] {
  const windowsHandler = 'url.dll,FileProtocolHandler';
  if (env.BROWSER) return [env.BROWSER];
  if (platform === 'darwin') return ['open'];
  if (platform === 'win32') return [windowsProgram('rundll32.exe', env), windowsHandler];
  return env.WSL_DISTRO_NAME ? ['rundll32.exe', windowsHandler] : ['xdg-open'];
}
