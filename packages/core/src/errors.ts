/** A failure that is not a bug: its message is for the user, and the exit status is 1. */
export class UserError extends Error {
  override readonly name = 'UserError';
  /** Further lines, such as a remedy. The message itself is one line. */
  readonly details: readonly string[];

  constructor(message: string, details: readonly string[] = []) {
    super(message);
    this.details = details;
  }
}

/** Goes by name, because each lazily loaded bundle has its own copy of the class. */
export function isUserError(error: unknown): error is UserError {
  return field(error, 'name') === 'UserError';
}

/** The `code` of a system error, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  const code = field(error, 'code');
  return typeof code === 'string' ? code : undefined;
}

export function errorMessage(error: unknown): string {
  const message = field(error, 'message');
  return typeof message === 'string' ? message : String(error);
}

function field(error: unknown, key: string): unknown {
  return typeof error === 'object' && error !== null ? Reflect.get(error, key) : undefined;
}
