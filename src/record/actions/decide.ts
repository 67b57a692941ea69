import { needsDirectSignOff } from '../checks/approvers';
import { excerpt } from '../checks/phrases';
import { replay } from '../checks/replay';
import type { Actor, Change, Edit, Unmet } from '../model/change';
import { digest } from '../model/digest';
import { spellFields } from '../model/events';
import type { Goal, Place } from '../model/goal';
import { spellLink } from '../model/link';
import type { Wanted } from '../model/observations';
import { formatInstant } from '../model/time';
import { type Context, type Definition, invalid, invalidInput, unmet, when } from './action';
import { oneName } from './inputs';
import { parseInput } from './parse-input';
import { unmetForWriter } from './record-guards';
import { unmetForStanding } from './standing';
import { type ActionName, definitions } from './table';

export type Decision =
  | { ok: true; edit: Edit; notices: string[]; byUser: boolean }
  | { ok: false; kind: 'refused' | 'invalid'; message: string; unmet: Unmet[] };

type Input = Record<string, unknown>;

/** Bad input is reported alone: what else is unmet may depend on it. */
function refusal(name: ActionName, place: Place, conditions: Unmet[]): Decision {
  const faults = conditions.filter(({ code }) => code === invalidInput);
  return faults.length
    ? { ok: false, kind: 'invalid', message: faults.map(({ message }) => message).join(' '), unmet: faults }
    : { ok: false, kind: 'refused', message: `Refused ${name} on "${place.name}".`, unmet: conditions };
}

const needsUser = ({ user }: Definition, goal: Goal, input: Input): boolean =>
  user === true || (user?.(goal, input) ?? false);

function unmetForActor(name: ActionName, goal: Goal | undefined, input: Input, actor: Actor, byUser: boolean): Unmet[] {
  // What the person has confirmed themselves is their own act, whichever agent proposed it.
  const anyoneMay = name === 'pause' || (byUser && actor.direct);
  return [
    ...(goal && !anyoneMay ? unmetForWriter(goal, actor) : []),
    ...when(
      byUser && !actor.direct && !definitions[name].ownWords && input.authorization === undefined,
      unmet(
        'needs-user',
        'Only the user can authorize this.',
        'Ask the user, then give their words as authorization; or they can do it in the editor.',
      ),
    ),
  ];
}

type Past = Pick<Goal, 'history' | 'revision'>;
type Writing = Pick<Context, 'actor' | 'now' | 'place'>;

const nextRevision = (goal?: Past): number =>
  (goal?.history ?? []).reduce((most, { revision }) => Math.max(most, revision ?? 0), goal?.revision ?? 0) + 1;

/** The id differs even between equal changes that two checkouts make in one second. */
function linkFor(goal: Past | undefined, { now, place }: Writing, { entry }: Change): string {
  const parents = goal ? replay(goal.history).tips : [];
  return spellLink({ id: digest(JSON.stringify([now.getTime(), place.folder, parents, entry])), parents });
}

const oneLineOf = (detected = ''): string => excerpt(detected, 200);

export function toEdit(
  name: ActionName | 'merge',
  goal: Past | undefined,
  input: Input,
  context: Writing,
  change: Change,
): Edit {
  const { actor, now } = context;
  const { entry, snapshot = {}, tasks, layout, byUser } = change;
  const authorization = name === 'create' ? undefined : (input.authorization as string | undefined);
  const personally = actor.direct && (byUser || entry.transition !== undefined);
  const [client, session] = [oneLineOf(actor.client), oneLineOf(actor.session)];
  return {
    entry: {
      time: formatInstant(now),
      revision: nextRevision(goal),
      action: name,
      actor: actor.agent?.trim() ?? (client || 'user'),
      channel: actor.channel,
      ...((personally || byUser) && { authority: personally ? 'direct' : 'relayed' }),
      subject: entry.subject ?? '',
      ...(entry.transition && { transition: entry.transition }),
      reason: entry.reason,
      evidence: entry.evidence ?? '',
      details: spellFields({ authorization, ...entry.details, client, session, link: linkFor(goal, context, change) }),
    },
    snapshot: Object.fromEntries(Object.entries(snapshot).filter(([, value]) => value !== undefined)),
    ...(tasks?.length && { tasks }),
    ...(layout && { layout }),
  };
}

/** A terminal records what is typed as relayed, but the person must be able to do these without the editor. */
const takesDirectWord = (name: ActionName, goal: Goal | undefined): boolean =>
  name === 'confirm' || name === 'answer' || (name === 'approve' && goal !== undefined && needsDirectSignOff(goal));

/** Runs an action's guards and, if all are met, gives the edit to commit. `goal` is undefined where none exists. */
export function decide(name: ActionName, goal: Goal | undefined, rawInput: unknown, asked: Context): Decision {
  const inPerson = asked.actor.attended && takesDirectWord(name, goal);
  const context = inPerson ? { ...asked, actor: { ...asked.actor, direct: true } } : asked;
  const definition = definitions[name];
  const { actor, place } = context;
  const refuse = (conditions: Unmet[]): Decision => refusal(name, place, conditions);
  const agent = oneName().optional().safeParse(actor.agent);
  if (!agent.success) return refuse([invalid('actor', agent.error.issues[0]?.message ?? '')]);
  const parsed = parseInput(definition.input(), rawInput);
  if (!parsed.ok) return refuse(parsed.unmet);
  const { input } = parsed;

  const standing = name === 'create' ? [] : unmetForStanding(name, goal, place);
  if (standing.length) return refuse([...standing, ...unmetForActor(name, goal, input, actor, false)]);

  // Only `create` comes this far with no goal, and it is declared to expect that.
  const subject = goal as Goal;
  const byUser = needsUser(definition, subject, input);
  const conditions = [
    ...unmetForActor(name, goal, input, actor, byUser),
    ...(definition.guard?.(subject, input, context) ?? []),
  ];
  if (conditions.length) return refuse(conditions);

  const change = { ...definition.change(subject, input, context), byUser };
  return { ok: true, edit: toEdit(name, goal, input, context, change), notices: change.notices ?? [], byUser };
}

/** The files that the store must hash before `decide`, as they were typed. */
export function filesToPin(name: ActionName, goal: Goal | undefined, rawInput: unknown): string[] {
  const definition = definitions[name];
  if (!goal || !definition.filesToPin) return [];
  const parsed = parseInput(definition.input(), rawInput);
  return parsed.ok ? [...new Set(definition.filesToPin(goal, parsed.input))] : [];
}

/** What else the store must find out before `decide`. */
export function wantsOf(name: ActionName, goal: Goal | undefined, rawInput: unknown): Wanted {
  const { wants, input } = definitions[name];
  const parsed = wants && (goal || name === 'create') ? parseInput(input(), rawInput) : undefined;
  return (parsed?.ok && wants?.(goal as Goal, parsed.input)) || {};
}

/** Whether a host may apply the request to a goal that has changed since it was shown, without asking. */
export function commutes(name: ActionName, input: Input): boolean {
  const { ignoresRevision, commutes: rule } = definitions[name];
  return ignoresRevision || rule === true || (rule?.(input) ?? false);
}
