import * as z from 'zod';
import { lazy, parseInput } from '../../record';
import type { Caller } from '../caller';
import type { Failure } from '../failure';
import type { Line } from '../lines';

/** What a command found or did. The host prints `json` or `lines`, and builds only the one that it needs. */
export interface Report {
  json(): unknown;
  lines(): Line[];
  /** For standard error, beside `lines`. */
  remarks?: Line[];
  /** The exit status, 0 unless given. */
  status?: number;
}

/** The goals that a command is given, as they were typed. */
interface Named {
  none: undefined;
  optional: string | undefined;
  required: string;
  many: string[];
}

interface Declaration<Shape extends z.ZodRawShape, Goal extends keyof Named> {
  title: string;
  description: string;
  /** Where `--help` lists it. `read` promises that it writes nothing. */
  group: 'read' | 'work' | 'agents';
  goal: Goal;
  /** Offered over MCP too, as `goal_<name>`. */
  tool?: boolean;
  /** It moves or replaces something, and does not only add. */
  destructive?: boolean;
  input?(): Shape;
  run(goal: Named[Goal], input: z.output<z.ZodObject<Shape>>, caller: Caller): Promise<Report | Failure>;
}

export interface Command extends Omit<Declaration<z.ZodRawShape, keyof Named>, 'input' | 'run'> {
  input(): z.ZodObject;
  run(goal: Named[keyof Named], input: unknown, caller: Caller): Promise<Report | Failure>;
}

/** Declares a command that is not one action on one goal. The command line and MCP are both built from it. */
export function defineCommand<Shape extends z.ZodRawShape, Goal extends keyof Named>(
  declaration: Declaration<Shape, Goal>,
): Command {
  const input = lazy(() => z.strictObject(declaration.input?.() ?? {}));
  return {
    ...declaration,
    input,
    async run(goal, given, caller) {
      const parsed = parseInput(input(), given);
      if (parsed.ok) return declaration.run(goal as Named[Goal], parsed.input as z.output<z.ZodObject<Shape>>, caller);
      const { unmet } = parsed;
      return { ok: false, kind: 'invalid', message: unmet.map(({ message }) => message).join(' '), unmet };
    },
  };
}
