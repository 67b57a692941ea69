import type { Criterion } from '../model/goal';
import { onceFor } from '../model/lazy';
import type { Location } from '../model/location';
import type { Hashes } from '../model/observations';
import { findPointers, type Pointer } from '../model/pointers';
import type { RecordedCriterion, Snapshot } from '../model/snapshot';
import type { Task } from '../model/task';
import { meansNothing } from '../model/vocabulary';
import { listed } from './phrases';

export function withFreshness(criterion: RecordedCriterion, hashes: Hashes): Criterion {
  const pins = criterion.pins.map((pin): Criterion['pins'][number] => {
    const current = hashes.get(pin.path);
    return { ...pin, freshness: !current ? 'missing' : current.includes(pin.sha256.toLowerCase()) ? 'fresh' : 'stale' };
  });
  const worst = (['missing', 'stale', 'fresh'] as const).find((each) => pins.some((pin) => pin.freshness === each));
  return { ...criterion, pins, freshness: worst ?? (meansNothing(criterion.evidence) ? 'absent' : 'unpinned') };
}

/** Verified, on files that have since changed or gone. */
export const isOutdated = ({ status, freshness }: Criterion): boolean =>
  status === 'verified' && (freshness === 'stale' || freshness === 'missing');

export function describeOutdated({ id, pins }: Criterion): string {
  const clause = (freshness: string, what: string): string[] => {
    const paths = pins.filter((pin) => pin.freshness === freshness).map((pin) => pin.path);
    return paths.length > 0 ? [`${listed(paths, 3)} ${paths.length > 1 ? 'have' : 'has'} ${what}`] : [];
  };
  return `Since ${id} was verified, ${[...clause('stale', 'changed'), ...clause('missing', 'gone')].join(' and ')}.`;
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
  return [
    ...citedBy(snapshot.criteria.filter(({ status, pins }) => status === 'verified' && pins.length === 0)),
    ...citedByTasks(tasks),
    ...snapshot.obligations.flatMap(({ text, location }) => cite(text, location, isLinkOrReport)),
    ...(checkpoint ? cite(snapshot.checkpoint, checkpoint.location, isLinkOrReport) : []),
  ];
}

/** The targets, as written, that the store should look for. */
export const pointersToCheck = (snapshot: Snapshot, tasks: readonly Task[]): string[] => [
  ...new Set(citedFiles(snapshot, tasks).map(({ target }) => target)),
];
