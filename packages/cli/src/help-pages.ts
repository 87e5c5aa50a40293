// The build runs this module and bundles only its results, so the bin shows help without loading the rest of yargs.
import { COMMANDS } from './command-table.ts';
import { helpFor, overview } from './help.ts';

export const OVERVIEW: string = await overview(COMMANDS);

export const COMMAND_PAGES: Readonly<Record<string, string>> = Object.fromEntries(
  await Promise.all(Object.entries(COMMANDS).map(async ([name, command]) => [name, await helpFor(name, command)])),
);
