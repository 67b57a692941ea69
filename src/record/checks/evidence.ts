import { describeCover } from '../model/covers';
import type { JudgedPin } from '../model/evidence';
import type { Criterion } from '../model/goal';
import { onceFor } from '../model/lazy';
import type { Location } from '../model/location';
import { findPointers, type Pointer } from '../model/pointers';
import type { Snapshot } from '../model/snapshot';
import type { Task } from '../model/task';
import { listed } from './phrases';

/** Verified, on files that have since changed or gone. */
export const isOutdated = ({ status, freshness }: Criterion): boolean =>
  status === 'verified' && (freshness === 'stale' || freshness === 'missing');

/** It has a command, and nothing shows that the command passes on the files as they are. */
export const needsRecheck = ({ status, freshness, run }: Criterion): boolean =>
  status !== 'verified' || (freshness !== 'fresh' && (freshness !== 'unpinned' || run !== undefined));

/** "src/ has changed and a.txt has gone", or nothing. */
export function describeChanges(pins: readonly JudgedPin[]): string {
  const clause = (freshness: string, what: string): string[] => {
    const paths = pins.filter((pin) => pin.freshness === freshness).map((pin) => describeCover(pin.path));
    return paths.length > 0 ? [`${listed(paths, 3)} ${paths.length > 1 ? 'have' : 'has'} ${what}`] : [];
  };
  return [...clause('stale', 'changed'), ...clause('missing', 'gone')].join(' and ');
}

export function describeOutdated({ id, pins }: Criterion): string {
  const changes = describeChanges(pins);
  return changes
    ? `Since ${id} was verified, ${changes}.`
    : `${id} is marked verified, but no run of its command says so.`;
}

const reportFile = /\.(?:txt|log|out|md|jsonl?|[ct]sv|xml|html?|pdf|png|jpe?g|gif|ya?ml|diff|patch|sha256|zip)(?:#|$)/i;

/** Prose is full of words such as "Node.js" and of files that the work removed, so a name alone is not enough. */
const isLinkOrReport = ({ target, start, end }: Pointer): boolean =>
  end - start > target.length + 2 || reportFile.test(target);
export const isPath = (pointer: Pointer): boolean => isLinkOrReport(pointer) || /[/\\]/.test(pointer.target);

type Cited = { target: string; location: Location }[];

const cite = (text: string, location: Location, counts: typeof isPath): Cited =>
  findPointers(text)
    .filter((pointer) => pointer.kind === 'file' && counts(pointer))
    .map(({ target }) => ({ target, location }));

const citedBy = (proven: readonly (Task | Snapshot['criteria'][number])[]): Cited =>
  proven.flatMap(({ evidence, locations, location }) => cite(evidence, locations.evidence ?? location, isPath));

const citedByTasks = onceFor((tasks: readonly Task[]) => citedBy(tasks.filter(({ status }) => status === 'done')));

/** The files that a record offers as proof. Unfinished work may name files that are yet to be written. */
export function citedFiles(
  snapshot: Pick<Snapshot, 'criteria' | 'obligations' | 'checkpoint' | 'fields'>,
  tasks: readonly Task[],
): Cited {
  const checkpoint = snapshot.fields.find(({ name }) => name === 'checkpoint');
  const cited = [
    ...citedBy(snapshot.criteria.filter(({ status, pins }) => status === 'verified' && pins.length === 0)),
    ...citedByTasks(tasks),
    ...snapshot.obligations.flatMap(({ text, location }) => cite(text, location, isLinkOrReport)),
    ...(checkpoint ? cite(snapshot.checkpoint, checkpoint.location, isLinkOrReport) : []),
  ];
  // Beside "logs/run.log", a plain "run.log" is short for it.
  const shortNames = new Set(cited.flatMap(({ target }) => /[/\\]([^/\\]+)$/.exec(target)?.[1] ?? []));
  return cited.filter(({ target }) => !shortNames.has(target));
}

/** The targets, as written, that the store should look for. */
export const pointersToCheck = (snapshot: Snapshot, tasks: readonly Task[]): string[] => [
  ...new Set(citedFiles(snapshot, tasks).map(({ target }) => target)),
];
