import { sep } from 'node:path';
import { fileNames, fileRoles, limits } from '../../model/fields';
import type { Goal, Place } from '../../model/goal';
import { sourceOf, workPlaceOf } from '../../model/place';
import type { Contents } from '../content/contents';
import { copiesIn, type Family, moved } from '../copies/places';
import type { Answers } from '../copies/removed';
import { usualFiles, versionsOf } from '../copies/versions';
import { realPath, unlessFailing } from '../paths';
import { readBytes, sha256 } from '../read/content';
import { type Evidence, hashOf } from '../read/evidence';
import type { Reading } from '../read/newest';
import { CacheFile } from './cache-file';

/** A row, with all that it was made from. */
interface Kept<Row> {
  row: Row;
  /** The open folder in the checkout whose copy was read, and in that of the work. */
  source: string;
  work: string;
  fingerprint: string;
  others: string;
  /** Each pinned path, with what it held as JSON. */
  pinned: [string, string][];
}

interface Stored<Row> {
  rows: Map<string, Kept<Row>>;
  answers: Answers;
}

const fingerprintAt = (folder: string): string =>
  sha256(fileRoles.map((role) => sha256(readBytes(folder + sep + fileNames[role], limits.bytes[role]))).join(' '));

/** Only a record whose reading depends on nothing but its three usual files and its pins is kept. */
const isPlain = ({ files, problems, unfinished, isCommitting }: Reading, goal: Goal): boolean =>
  problems.length === 0 &&
  !unfinished &&
  !isCommitting &&
  goal.recordedId === undefined &&
  fileRoles.every((role) => files[role]?.file === `${goal.place.path}/${fileNames[role]}` && files[role].bytes);

/** The rows of a listing, each valid for as long as the content that it was made from is unchanged. No guard reads it. */
export class RowCache<Row> {
  readonly answers: Answers;
  readonly #file: CacheFile<Stored<Row>>;
  readonly #before: Stored<Row>['rows'];
  readonly #after: Stored<Row>['rows'] = new Map();
  readonly #asked: string;
  #isChanged = false;

  constructor(
    root: string,
    question: string,
    private readonly family: Family | undefined,
    private readonly contents: Contents,
  ) {
    this.#file = new CacheFile('rows', root, realPath(root), question);
    const stored = this.#file.read();
    this.#before = stored?.rows ?? new Map();
    this.answers = stored?.answers ?? new Map();
    this.#asked = [...this.answers.keys()].join();
  }

  /** What the other checkouts hold of a goal. Take it before the reading that it is to vouch for. */
  othersOf(place: Place): string {
    if (!this.family) return '';
    const { all } = copiesIn(this.family, place);
    const versions = (place.here ? [] : versionsOf(all, usualFiles(place.path))).map(
      ({ copies, goal, history, fault }) => [
        copies.map((copy) => all.indexOf(copy)),
        [goal, history].map((file) => file && `${file.size} ${sha256(file.end)}`),
        fault,
      ],
    );
    return sha256(JSON.stringify([this.family.repository.checkouts, versions]));
  }

  async get(place: Place, others: string): Promise<Row | undefined> {
    const kept = this.#before.get(place.path);
    if (kept?.others !== others) return undefined;
    const at = (root: string): Place => (root === place.root ? place : moved(place, root));
    if (unlessFailing(() => fingerprintAt(at(kept.source).folder)) !== kept.fingerprint) return undefined;
    for (const [path, held] of kept.pinned)
      if (JSON.stringify(await hashOf(at(kept.work), path, this.contents)) !== held) return undefined;
    this.#after.set(place.path, kept);
    return kept.row;
  }

  set(row: Row, from: { reading: Reading; goal: Goal; evidence: Evidence; others: string }): void {
    const { reading, goal, evidence, others } = from;
    if (!isPlain(reading, goal)) return;
    this.#isChanged = true;
    this.#after.set(goal.place.path, {
      row,
      source: sourceOf(goal).root,
      work: workPlaceOf(goal).root,
      fingerprint: reading.fingerprint,
      others,
      pinned: [...evidence.hashes].map(([path, held]) => [path, JSON.stringify(held)]),
    });
  }

  save(): void {
    const isSame = this.#after.size === this.#before.size && [...this.answers.keys()].join() === this.#asked;
    if (this.#isChanged || !isSame) this.#file.write({ rows: this.#after, answers: this.answers });
  }
}
