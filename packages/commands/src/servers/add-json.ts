import { isObject, parseEntry, UserError, type JsonObject } from '@mcpctl/core';
import { FILE_RULES, parseFile, required, sizeLimit } from '@mcpctl/store';
import { tick } from './add.ts';
import type { Context } from '../context.ts';
import { print } from '../terminal/output.ts';
import { newServer, saveServer, type SaveOptions } from './save-servers.ts';

export async function addJson(context: Context, name: string, json: string, options: SaveOptions): Promise<number> {
  const [source, text] = json === '-' ? ['The JSON on stdin', await readStdin(context)] : ['The JSON argument', json];
  if (text.trim() === '') throw new UserError(`${source} is empty.`);
  const { value } = required(parseFile('argument', source, text));
  if (isObject(value.mcpServers) && !parseEntry(value).entry) {
    throw new UserError(`${source} is a whole "mcpServers" object. Give the one entry inside it.`);
  }
  const server = newServer(name, asStored(value));
  await saveServer(context, server, options);
  print(context, [[...tick(context), `Added ${server.entry.type} MCP server ${name} to ${options.scope} config`]]);
  return 0;
}

/** An entry in the form in which Claude Code stores it. A client secret belongs in the token store. */
export function asStored(given: JsonObject): JsonObject {
  const { type, args = [], oauth } = given;
  const { clientSecret: _secret, ...oauthSettings } = isObject(oauth) ? oauth : {};
  return {
    ...given,
    ...(type === 'streamable-http' ? { type: 'http' } : {}),
    ...(type === undefined || type === 'stdio' ? { args } : {}),
    ...(isObject(oauth) ? { oauth: oauthSettings } : {}),
  };
}

async function readStdin(context: Context): Promise<string> {
  let text = '';
  for await (const chunk of context.streams().stdin.setEncoding('utf8')) {
    text += chunk;
    if (text.length > FILE_RULES.argument.maxBytes) {
      throw new UserError(`The JSON on stdin is larger than ${sizeLimit('argument')}.`);
    }
  }
  return text;
}
