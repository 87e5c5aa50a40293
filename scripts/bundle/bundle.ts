import { join } from 'node:path';
import { build, formatMessages, type BuildOptions, type Metafile, type OutputFile } from 'esbuild';
import { REPOSITORY } from '../builds.ts';
import { renderedHelp } from './rendered-help.ts';

export interface Bundle {
  readonly outputFiles: readonly OutputFile[];
  readonly metafile: Metafile;
}

/** Bundles with the settings that both builds share. A warning fails the build. */
export async function bundle(options: BuildOptions): Promise<Bundle> {
  const result = await build({
    ...options,
    bundle: true,
    write: false,
    metafile: true,
    platform: 'node',
    // jsonc-parser's `main` is a UMD file that cannot be bundled.
    mainFields: ['module', 'main'],
    // The MCP client's makers publish it with Ajv for Node, and with a far smaller validator for browsers. Only a tool
    // call uses either, and Ajv is slow to load. ws works only on Node, so it is pointed at its entry for that.
    conditions: options.conditions ?? ['browser', 'module'],
    alias: { ws: join(REPOSITORY, 'node_modules', 'ws', 'wrapper.mjs') },
    // By this, React chooses between its development and production files.
    define: { 'process.env.NODE_ENV': '"production"', ...options.define },
    // ink loads this only to debug components, and it needs a package that we do not install.
    external: ['*/devtools.js'],
    // Both runtimes have these. Rewritten as calls, the unused ones could not be dropped, and each takes 1 ms.
    supported: { 'regexp-unicode-property-escapes': true },
    plugins: [renderedHelp, ...(options.plugins ?? [])],
    logLevel: 'silent',
    logOverride: { 'empty-import-meta': 'warning' },
  });
  const warnings = await formatMessages(result.warnings, { kind: 'warning' });
  if (warnings.length > 0) throw new Error(warnings.join(''));
  return result;
}
