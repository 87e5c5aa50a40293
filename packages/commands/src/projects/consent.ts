import { UserError } from '@mcpctl/core';
import type { Context } from '../context.ts';
import { agreesTo, isInteractive } from '../terminal/prompts.ts';

/** Returns only if the user agrees to what has just been printed. `verb` is as on a button. */
export async function requireConsent(context: Context, verb: string, object: string): Promise<void> {
  if (!isInteractive(context)) {
    throw new UserError('Nothing was changed, as there is no terminal to ask on.', ['Add --yes to go ahead.']);
  }
  const question = { question: `${verb} ${object}?`, no: `Don't ${verb.toLowerCase()}`, yes: verb };
  if (!(await agreesTo(context, question))) {
    throw new UserError('Nothing was changed.');
  }
}
