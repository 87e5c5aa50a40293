import { REPOSITORY } from './sandbox.ts';

/** The words that start one of the files in `scripts/`, from any working folder. */
export function script(name: string): string[] {
  return [
    process.execPath,
    '--import',
    `${REPOSITORY}node_modules/tsx/dist/loader.mjs`,
    `${REPOSITORY}scripts/${name}`,
  ];
}
