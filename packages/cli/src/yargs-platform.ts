// Bundled in place of yargs' own platform file, which loads translations and much else that help in English never needs.
import path from 'node:path';
import { format } from 'node:util';
import cliui from 'cliui';
import { Parser } from 'yargs/helpers';
import stringWidth from './ascii-width.ts';

const nothing = (): undefined => undefined;

export default {
  assert: { notStrictEqual: nothing, strictEqual: nothing },
  cliui,
  findUp: nothing,
  getEnv: nothing,
  getProcessArgvBin: nothing,
  Parser,
  path,
  process: { argv: (): string[] => [], cwd: (): string => '.', execPath: nothing, stdColumns: null },
  stringWidth,
  y18n: { __: format, setLocale: nothing },
};
