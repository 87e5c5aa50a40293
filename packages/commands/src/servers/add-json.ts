import { isObject, parseEntry, UserError } from '@mcpctl/core';
import { FILE_RULES, parseFile, required, sizeLimit } from '@mcpctl/store';
import { tick } from './add-output.ts';
import type { Context } from '../context.ts';
import { print } from '../terminal/output.ts';
import { asStored, newServer } from './new-server.ts';
import { saveServer, type SaveOptions } from './save-servers.ts';

export async function addJson(context: Context, name: string, json: string, options: SaveOptions): Promise<number> {
  const [source, text] = json === '-' ? ['The JSON on stdin', await readStdin(context)] : ['The JSON argument', json];
  if (text.trim() === '') throw new UserError(`${source} is empty.`);
  const { value } = required(parseFile('argument', source, text));
  if (isObject(value.mcpServers) && !parseEntry(value).entry) {
    throw new UserError(`${source} is a whole "mcpServers" object. Give the one entry inside it.`);
  }
  const server = newServer(name, asStored(value));
  const { scope } = await saveServer(context, 'add-json', server, options);
  print(context, [[...tick(context), `Added ${server.entry.type} MCP server ${name} to ${scope} config`]]);
  return 0;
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
