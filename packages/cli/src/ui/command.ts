export interface Flag {
  description: string;
  /** What help calls the flag's value. A flag without one is a switch. */
  value?: string;
  short?: string;
}

export type Flags = Record<string, Flag>;

export interface Invocation<Declared extends Flags = Flags> {
  /** Absolute: the working directory, or the one that `-C` names. */
  root: string;
  json: boolean;
  args: string[];
  flags: { [Name in keyof Declared]?: Declared[Name] extends { value: string } ? string : boolean };
}

/** The default export of a file in commands/. */
export interface Command<Declared extends Flags = Flags> {
  /** Positional arguments, as `<required>` or `[optional]`. The last may be `[many...]`. */
  args?: string[];
  flags?: Declared;
  /** Shown by `--help`, below the flags. */
  details?: string;
  /** Returns the exit code. */
  run(invocation: Invocation<Declared>): number | Promise<number>;
}

export function defineCommand<Declared extends Flags>(command: Command<Declared>): Command<Declared> {
  return command;
}

/** A fault that has no place in a document. Its message is shown, and the exit code is 1. */
export class Failure extends Error {}

/** A `Failure`, or an error of the operating system such as a full disk. Both are shown without a stack. */
export function isFailure(error: unknown): error is Error {
  return error instanceof Failure || (error instanceof Error && 'syscall' in error);
}

/** The command line is wrong. The exit code is 2. */
export class UsageError extends Failure {}

export function parsePort(typed: string): number {
  if (/^\d+$/.test(typed) && Number(typed) <= 65_535) return Number(typed);
  throw new UsageError(`\`${typed}\` is not a port from 0 to 65535.`);
}
