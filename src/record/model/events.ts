import * as z from 'zod';
import { type Infer, lazy } from './lazy';

/** The fields of our own entries, each with the label that it is written under. */
export const detailLabels = {
  authorization: 'authorization',
  earlierReason: 'earlier reason',
  stillRunning: 'possibly still running',
  unreconciled: 'unreconciled',
  discardedAfter: 'discarded after revision',
  adopted: 'adopted workspace',
  owner: 'approver',
  basis: 'basis',
  staleApprovals: 'stale approvals',
  earlierWriter: 'earlier writer',
  writer: 'new writer',
  outcome: 'outcome',
  changes: 'changes',
  status: 'new status',
  amount: 'amount spent',
  total: 'spent in all',
  limit: 'new limit',
  unit: 'budget unit',
  objective: 'new objective',
  scope: 'new scope',
  added: 'criteria added',
  reworded: 'criteria reworded',
  removed: 'criteria removed',
  reset: 'criteria to verify again',
  replaces: 'replaces',
  signOff: 'sign-off rule',
  confirmed: 'confirmed revisions',
  renamed: 'renamed',
  checkout: 'work checkout',
  files: 'decided on files',
  commands: 'commands set',
  command: 'command run',
  commit: 'checkout at',
  log: 'output kept in',
  pins: 'files pinned',
  stillHolds: 'still holds because',
  tree: 'tree reviewed',
  reviewed: 'files reviewed',
  client: 'agent client',
  session: 'agent session',
  link: 'entry link',
} as const;
export type Detail = keyof typeof detailLabels;
export type Details = Partial<Record<Detail, string>>;

/** Fields that `changes` or the reason already puts into words, or that mean nothing to a reader. */
export const technicalDetails: readonly Detail[] = [
  'basis',
  'status',
  'amount',
  'total',
  'limit',
  'unit',
  'removed',
  'reset',
  'replaces',
  'files',
  'log',
  'pins',
  'tree',
  'reviewed',
  'client',
  'link',
];

/** Our own history events. Each schema reads the fields from their text; one that is absent or spoilt is left out. */
export const eventSchema = lazy(() => {
  const text = z.string().optional();
  const number = z.coerce.number().optional().catch(undefined);
  const list = z.string().transform(splitList).optional();
  const event = <const Actions extends readonly string[], Shape extends z.ZodRawShape>(
    actions: Actions,
    shape: Shape,
  ): z.ZodObject<{ action: z.ZodLiteral<Actions[number]> } & Shape> =>
    z.object({ action: z.literal<Actions>(actions), ...shape });

  const stopping = { earlierReason: text, stillRunning: text, unreconciled: number };
  const limit = { limit: number, unit: text };
  const terms = {
    objective: text,
    scope: text,
    /** Each is an id, a space and the wording. The first release recorded the id alone. */
    added: list,
    reworded: list,
    removed: list,
    reset: list,
    /** The `digest` of each text that was replaced, by which an older GOAL.md is known when it comes back. */
    replaces: list,
    signOff: text,
  };

  return z.discriminatedUnion('action', [
    event(['create'], { signOff: text, commands: list }),
    event(['pause', 'cancel', 'satisfy'], stopping),
    event(['resume', 'restart', 'wake', 'recover', 'reopen'], limit),
    event(['wait', 'block', 'observe', 'checkpoint', 'note', 'obligation', 'intent', 'adopt', 'convert'], {}),
    event(['verify'], {
      status: text,
      command: text,
      outcome: text,
      commit: text,
      log: text,
      pins: list,
      stillHolds: text,
    }),
    event(['unverify'], { status: text }),
    event(['approve', 'reject'], {
      owner: text,
      basis: text,
      stillRunning: text,
      commit: text,
      tree: text,
      reviewed: list,
    }),
    event(['task'], { status: text }),
    event(['result'], { outcome: text }),
    event(['spend'], { amount: number, total: number, unit: text, ...stopping }),
    event(['budget'], { ...limit, ...stopping }),
    event(['amend'], { ...terms, commands: list }),
    event(['restore'], { ...terms, outcome: text }),
    event(['handoff'], { earlierWriter: text, writer: text }),
    event(['reconcile'], { outcome: text, discardedAfter: number }),
    event(['confirm'], { confirmed: list }),
    event(['ask'], {}),
    event(['answer'], {}),
    event(['merge'], { renamed: list, files: text, commands: list, signOff: text, ...stopping }),
  ]);
});
export type Event = Infer<typeof eventSchema>;

/** What an entry of any kind may carry. These are text, and are read from `own.details`. */
type SharedDetail = 'authorization' | 'changes' | 'adopted' | 'staleApprovals' | 'client' | 'session' | 'link';
type ValueOf<Kind, Name extends string> = Kind extends unknown ? (Name extends keyof Kind ? Kind[Name] : never) : never;

/** The fields of an event about to be written. */
export type EventFields = { [Name in Detail]?: Name extends SharedDetail ? string : ValueOf<Event, Name> };

/** A list has an item a line, and a line that opens with a space goes on with the item above. */
const splitList = (written: string): string[] => written.split(/\n(?! )/).map((item) => item.replaceAll('\n ', '\n'));
const spellList = (items: string[]): string => items.map((item) => item.replaceAll('\n', '\n ')).join('\n');

/** The fields as they are written, without those that are empty. */
export const spellFields = (fields: EventFields): Details =>
  Object.fromEntries(
    Object.entries(fields)
      .map(([name, value = '']) => [name, Array.isArray(value) ? spellList(value) : String(value)])
      .filter(([, written]) => written !== ''),
  );
