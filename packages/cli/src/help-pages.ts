// The build runs this module and bundles only its results, so the bin shows help without loading the rest of yargs.
import manifest from '../../../package.json' with { type: 'json' };
import { COMMANDS, JOBS } from './command-table.ts';
import { overview, pagesOf } from './help.ts';

export const VERSION: string = manifest.version;

export const OVERVIEW: string = await overview(JOBS);

/** By the names that lead to the command, joined by spaces. */
export const COMMAND_PAGES: Readonly<Record<string, string>> = Object.fromEntries(await pagesOf(COMMANDS));
