import { expect, test } from '@jest/globals';
import { browserCommand } from './browser.ts';

const HANDLER = 'url.dll,FileProtocolHandler';

test.each([
  ['darwin', { BROWSER: '/opt/my browser' }, ['/opt/my browser']],
  ['darwin', {}, ['open']],
  ['linux', {}, ['xdg-open']],
  ['linux', { WSL_DISTRO_NAME: 'Debian' }, ['rundll32.exe', HANDLER]],
  ['win32', { SystemRoot: '/windows' }, ['/windows/System32/rundll32.exe', HANDLER]],
] as const)('on %s with %j the browser is %j', (platform, env, expected) => {
  expect(browserCommand({ platform, env })).toEqual(expected);
});
