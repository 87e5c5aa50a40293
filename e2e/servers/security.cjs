// A stand-in for macOS's `security`, with its exit codes and its limit on a line. Items are in `keychain.json`, by
// account and service, and each call is logged in `calls`.
const fs = require('node:fs');

const [LOCKED, NOT_FOUND, DUPLICATE, UNKNOWN_COMMAND] = [36, 44, 45, 1];
const LINE_BUFFER = 4096;
const keychain = `${process.env.HOME}/../keychain.json`;
const items = JSON.parse(fs.readFileSync(keychain, 'utf8'));

function execute([command, ...args]) {
  const option = (flag) => args[args.indexOf(flag) + 1];
  const key = `${option('-a')}/${option('-s')}`;
  if (!['find-generic-password', 'add-generic-password'].includes(command)) return UNKNOWN_COMMAND;
  if (process.env.LOCKED) return LOCKED;
  if (command === 'find-generic-password') {
    if (!(key in items)) return NOT_FOUND;
    console.log(/[^ -~]/.test(items[key]) ? Buffer.from(items[key]).toString('hex') : items[key]);
    return 0;
  }
  if (key in items && !args.includes('-U')) return DUPLICATE;
  items[key] = option('-w');
  fs.writeFileSync(keychain, JSON.stringify(items));
  return 0;
}

/** A line that is too long is cut, its first part is obeyed, and the rest is taken for another command. */
function executeLines(input) {
  let status = 0;
  for (const line of input.toString('latin1').match(new RegExp(`[^\\n]{1,${LINE_BUFFER - 1}}`, 'g')) ?? []) {
    const words = Buffer.from(line, 'latin1')
      .toString()
      .matchAll(/'((?:\\.|[^'\\])*)'?|\S+/g);
    status = execute([...words].map(([word, quoted]) => quoted?.replace(/\\(.)/g, '$1') ?? word));
  }
  return status;
}

const args = process.argv.slice(2);
fs.appendFileSync(`${process.env.HOME}/../calls`, `${args.join(' ')}\n`);
process.exitCode = args[0] === '-i' ? executeLines(fs.readFileSync(0)) : execute(args);
