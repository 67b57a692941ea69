import * as z from 'zod';
import type { Actor, Change, Step, Unmet } from '../model/change';
import type { Goal, Place } from '../model/goal';
import { lazy } from '../model/lazy';
import type { Observed, Wanted } from '../model/observations';
import type { Pin } from '../model/snapshot';
import type { KnownState } from '../model/states';
import { text } from './inputs';

/** `alike` are the file's other hashes, with other line endings. */
export type FoundPin = Pin & { alike?: string[] };

/** What the store found at each target that `filesToPin` named. */
export type Pinned = ReadonlyMap<string, FoundPin | { missing: true } | { refused: string }>;

export interface Context extends Observed {
  actor: Actor;
  now: Date;
  place: Place;
  pinned: Pinned;
}

export interface Option {
  value: string;
  label: string;
  detail?: string;
}

/** How to ask for one parameter. */
export interface Asking {
  /** Ask without being told to. The default is to ask for what is required. */
  when?: boolean;
  prompt?: string;
  value?: string;
  /** For a list: the items that it holds now. Leaving none ticked empties it. */
  ticked?: string[];
  options?: Option[];
  /** With options: something else may be typed. */
  free?: boolean;
  files?: boolean;
  /** May be left empty. The default is that it may not. */
  optional?: boolean;
}

/** One of the things that an action can do, and the parameters to ask for it. */
export interface MenuItem {
  label: string;
  ask: string[];
}

export interface Caution {
  message: string;
  detail: string;
  confirm: string;
}

export interface Presentation {
  title: string;
  label: string;
  description: string;
  /** The name of a codicon. */
  icon: string;
  transition: boolean;
  /** It can take back or rewrite what was agreed or proven, and does not only add progress. MCP's `destructiveHint`. */
  destructive: boolean;
  /** A host shows a diff before it commits. */
  previewed: boolean;
  /** Applies to the goal as it is now, whichever revision the caller saw. */
  ignoresRevision: boolean;
}

interface Behaviour<Input, Subject> {
  /** The states in which the action works. */
  from: readonly KnownState[];
  /** The action also works on this goal, although its state is not in `from`. */
  alsoWhen?(goal: Goal): boolean;
  /** Worth offering to a person. The default is whenever it works. */
  offered?(goal: Goal): boolean;
  /** Only the user can authorize it: always, or for some goals and inputs. */
  user?: true | Method<[goal: Subject, input: Input], boolean>;
  /** The input is itself the user's words, so it needs no `authorization` beside it. */
  ownWords?: true;
  /** The change means the same whatever was written since the caller looked: always, or for some inputs. */
  commutes?: true | Method<[input: Partial<Input>], boolean>;
  guard?(goal: Subject, input: Input, context: Context): Unmet[];
  change(goal: Subject, input: Input, context: Context): Change;
  filesToPin?(goal: Subject, input: Partial<Input>): string[];
  wants?(goal: Subject, input: Partial<Input>): Wanted;
  /** In the order of asking. Required parameters that are left out come last. */
  questions?(goal: Subject, input: Partial<Input>): { [Name in keyof Input]?: Asking };
  /** Offered once the questions that are always asked have been answered. */
  menu?(goal: Subject, input: Partial<Input>): MenuItem[];
  caution?(goal: Subject, input: Partial<Input>): Caution | undefined;
}

/** Typed as a method is, so that an action with its own input fits the table's general type. */
type Method<Arguments extends unknown[], Result> = { call(...values: Arguments): Result }['call'];

export type Definition<Subject = Goal> = Presentation &
  Behaviour<Record<string, unknown>, Subject> & { input(): z.ZodObject };

type Flag = 'transition' | 'destructive' | 'previewed' | 'ignoresRevision';
type Declaration<Shape extends z.ZodRawShape, Subject> = Omit<Presentation, Flag> &
  Partial<Pick<Presentation, Flag>> & { input(): Shape } & Behaviour<NoInfer<InputOf<() => Shape>>, Subject>;

export type InputOf<Input extends () => z.ZodRawShape> = z.output<z.ZodObject<ReturnType<Input>>>;

const authorization = lazy(() =>
  text(
    'Authorization',
    "The user's own words that allow this, or a reference to them. Needed for what only the user can authorize.",
  ).optional(),
);

/** Declares an action. One that can need the user also takes `authorization`. */
export function defineAction<Shape extends z.ZodRawShape, Subject = Goal>(
  declaration: Declaration<Shape, Subject>,
): Definition<Subject> {
  return {
    transition: false,
    destructive: false,
    previewed: false,
    ignoresRevision: false,
    ...(declaration as Declaration<z.ZodRawShape, Subject>),
    input: lazy(() =>
      z.strictObject({ ...declaration.input(), ...(declaration.user && { authorization: authorization() }) }),
    ),
  };
}

export const unmet = (code: string, message: string, remedy: string, step?: Step): Unmet => ({
  code,
  message,
  remedy,
  ...(step && { step }),
});

export const invalidInput = 'invalid-input';

/** Input that no goal would accept, as opposed to a condition that this goal does not meet. */
export const invalid = (field: string, fault: string): Unmet =>
  unmet(invalidInput, `${field} ${fault}.`, `Correct ${field} and try again.`);

/** The item when the condition holds, for spreading into a list. */
export const when = <T>(condition: unknown, item: T): T[] => (condition ? [item] : []);
