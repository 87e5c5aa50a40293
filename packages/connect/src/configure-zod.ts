// The client's schemas each check a few messages, too few to repay compiling them. Zod reads this as a schema is
// made, so it must be imported before the client.
import { config } from 'zod/v4/core';

config({ jitless: true });
