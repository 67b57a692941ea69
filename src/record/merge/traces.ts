import { type Entry, eventOf } from '../model/entry';
import { leadingId, nameKey } from '../model/ids';
import { isHold } from '../model/states';

/*
 * What an entry tells of the values that it changed. A key is a field of the goal, such as `objective`, or an item's id
 * with one of its parts, such as `t2:status`.
 */

const fieldsByAction: Record<string, string[]> = {
  answer: ['wait', 'nextAction'],
  ask: ['wait', 'nextAction'],
  checkpoint: ['checkpoint', 'nextAction'],
  handoff: ['writer'],
  observe: ['wait'],
  wait: ['wait'],
  wake: ['wait'],
};

/** The parts of a task as its entry lists them: "status done (was ready); next action Ship it (was none)". */
const taskPart = /(?:^|\); )(status|title|owner|criteria|dependencies|next action|evidence) /g;
const partKeys: Record<string, string> = { title: 'wording', 'next action': 'nextAction' };

const idsIn = (items: string[] = []): string[] => items.flatMap((item) => leadingId(item) ?? []);

/** The ids that one of our own entries gave to something new. */
export function idsBorn(entry: Entry): string[] {
  const event = eventOf(entry);
  if (!entry.own || !event) return [];
  const { subject, details } = entry.own;
  if (event.action === 'amend') return idsIn(event.added);
  const isNew =
    event.action === 'intent' ||
    event.action === 'ask' ||
    // "status ready (added)", "opened REQ-1"
    (['task', 'obligation'].includes(event.action) && /^status \S+ \(added\)|^opened /.test(details.changes ?? ''));
  return isNew ? [subject] : [];
}

function keysOf(entry: Entry): string[] {
  const { own, transition, ids, discarded } = entry;
  if (discarded) return [];
  const state = transition && !isHold(transition.to) && !isHold(transition.from) ? ['state'] : [];
  const event = eventOf(entry);
  if (!own || !event) return [...state, ...ids.map(nameKey)];
  const keys = [...state, ...(fieldsByAction[own.action] ?? []), ...idsBorn(entry).map(nameKey)];
  if ('limit' in event && event.limit !== undefined) keys.push('limit');
  if ('signOff' in event && event.signOff !== undefined) keys.push('signOff');
  const commanded = 'commands' in event ? idsIn(event.commands) : [];
  const partOf = (part: string) => (id: string) => `${nameKey(id)}:${part}`;
  switch (event.action) {
    case 'merge':
      return [...keys.filter((key) => key === 'signOff'), ...commanded.map(partOf('run'))];
    case 'task':
      return [
        ...keys,
        ...[...(own.details.changes ?? '').matchAll(taskPart)].map(([, part = '']) =>
          partOf(partKeys[part] ?? part)(own.subject),
        ),
      ];
    case 'amend':
    case 'restore':
      return [
        ...keys,
        ...(['objective', 'scope'] as const).filter((name) => event[name] !== undefined),
        ...idsIn(event.removed).map(nameKey),
        ...idsIn(event.reworded).map(partOf('wording')),
        ...[...idsIn(event.reworded), ...idsIn(event.reset), ...commanded].map(partOf('status')),
        ...commanded.map(partOf('run')),
      ];
    default:
      return [
        ...keys,
        ...[...ids, own.subject].map(partOf('status')),
        ...(own.details.command ? [partOf('run')(own.subject)] : []),
      ];
  }
}

const known = new WeakMap<Entry, Set<string>>();

/** The entry says that it changed this value, or the whole item that it is part of. */
export function namesChange(entry: Entry, key: string): boolean {
  const keys = known.get(entry) ?? new Set(keysOf(entry));
  known.set(entry, keys);
  return keys.has(key) || keys.has(key.replace(/:\w+$/, ''));
}

/** An entry written by hand does not list the fields that changed with it. */
export const mayChange = (entry: Entry, key: string): boolean => !entry.own || namesChange(entry, key);

/** What one of our own entries added to a meter. */
export function spentBy(entry: Entry): { amount: number; unit: string } | undefined {
  const event = entry.discarded ? undefined : eventOf(entry);
  return event?.action === 'spend' ? { amount: event.amount ?? 0, unit: event.unit ?? '' } : undefined;
}
