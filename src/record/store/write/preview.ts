import type { Place } from '../../model/goal';
import { withContents } from '../content/observe';
import { familyOf } from '../copies/places';
import { goalOf } from '../read/load';
import { readSurveyed } from '../read/newest';
import { Parser, settled, type Sources } from '../read/sources';
import { requireMayFinish, seenBy } from './attempt';
import { type Failure, failureOf, type Request } from './outcome';
import { folderFor } from './perform';
import { planLonePause } from './pause-alone';
import { plan, requireExpected } from './plan';

interface Preview {
  ok: true;
  byUser: boolean;
  /** Pass it as `expectFingerprint`, so that what is done is what was shown. */
  fingerprint: string;
  files: { file: string; before: string; after: string }[];
}

function remainderOf({ files, unfinished }: Sources): Preview['files'] {
  const { file, text: before = '', bytes = Buffer.alloc(0) } = files.history;
  const replaced = (unfinished?.renames ?? []).flatMap(({ role, text }) => {
    const content = files[role];
    return content ? { file: content.file, before: content.text ?? '', after: text } : [];
  });
  const appended = unfinished?.rest.length
    ? [{ file, before, after: Buffer.concat([bytes, unfinished.rest]).toString() }]
    : [];
  return [...replaced.toReversed(), ...appended];
}

/** What `perform` would write, GOAL.md first. Writes nothing, and takes no lock. */
export async function preview(place: Place, given: Request): Promise<Preview | Failure> {
  const request = { ...withContents(given), rehearsal: true };
  try {
    folderFor(place, request);
    const parser = new Parser();
    const family = request.action === 'create' ? undefined : familyOf(place.root);
    const sources = seenBy(request, await settled(() => readSurveyed(place, family, parser)));
    const { fingerprint } = sources;
    const goal = request.action === 'create' ? undefined : await goalOf(sources, parser, request.contents);
    if (goal) requireExpected(goal, request);
    if (goal?.interrupted) {
      requireMayFinish(goal, request);
      return { ok: true, byUser: false, fingerprint, files: remainderOf(sources) };
    }
    const lone = goal && planLonePause(sources, goal, request);
    if (lone) {
      const files = [{ file: lone.target.file, before: lone.target.text, after: lone.text }];
      return { ok: true, byUser: false, fingerprint, files };
    }
    const { writes, byUser } = await plan(sources, parser, goal, request);
    const history = { target: writes.history, text: writes.history.text + writes.appended };
    const files = [...writes.replaced.toReversed(), history].map(({ target, text }) => ({
      file: target.file,
      before: target.text,
      after: text,
    }));
    return { ok: true, byUser, fingerprint, files };
  } catch (error) {
    return failureOf(error, place.path);
  }
}
