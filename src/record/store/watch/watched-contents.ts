import { reviewedPins } from '../../checks/reviewed';
import { isFileSet } from '../../model/covers';
import type { Goal, Place } from '../../model/goal';
import { spellPin } from '../../model/pins';
import { workPlaceOf } from '../../model/place';
import type { Pin } from '../../model/snapshot';
import { isOpen } from '../../model/states';
import { Contents, topOf } from '../content/contents';
import { realPath } from '../paths';
import { cachingHasher } from './hash-cache';

/** The checkout in which a change to any file may alter the goal's evidence. Absent when single files decide it. */
export function followedCheckout(goal: Goal): string | undefined {
  const isApproved = isOpen(goal.state) && goal.approvals.some(({ status }) => status !== 'absent');
  const pins = [
    ...goal.criteria.flatMap((each) => each.pins),
    ...(isApproved ? goal.history.flatMap(reviewedPins) : []),
  ];
  if (!pins.some(({ path }) => isFileSet(path))) return undefined;
  const workspace = realPath(workPlaceOf(goal).workspace);
  return topOf(workspace) ?? workspace;
}

/** A look that lasts until a host says that files changed. It is for display, never for a guard. */
export class WatchedContents extends Contents {
  readonly #pinsOf = new Map<string, string>();

  constructor() {
    super(cachingHasher());
  }

  /** New pins were made on the files as they are now, which an earlier look may have missed. */
  override prepareFor({ folder }: Place, pins: readonly Pin[]): void {
    const spelled = pins.flatMap((pin) => (isFileSet(pin.path) ? spellPin(pin) : [])).join();
    if (spelled && spelled !== (this.#pinsOf.get(folder) ?? spelled)) this.forget();
    this.#pinsOf.set(folder, spelled);
  }
}
