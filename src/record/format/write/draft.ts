import type { FileRole } from '../../model/fields';
import { type FileText, type ParsedFile, parseFile } from '../layouts/file';
import { applyEdits, type Source, type TextEdit } from '../syntax/source';

/** The record's layout has no place for something, or would read it back differently. The message names it. */
export class Unwritable extends Error {}

export type EditStep<Bound> = (bound: Bound, source: Source) => TextEdit[];

/** One thing to write. */
export interface Wish<Bound> {
  what: string;
  readsBack(bound: Bound): boolean;
  /** The least intrusive comes first. Each is one step or several. */
  ways: (EditStep<Bound> | EditStep<Bound>[])[];
}

const areApart = (edits: TextEdit[]): boolean =>
  edits.toSorted((a, b) => a.start - b.start).every(({ start }, index, all) => start > (all[index - 1]?.end ?? -1));

/** A file being edited. It is read again after every step, so that each step sees true offsets. */
export class Draft<Bound> {
  #parsed?: ParsedFile;
  #bound?: Bound;

  constructor(
    private readonly role: FileRole,
    public file: FileText,
    private readonly bind: (parsed: ParsedFile) => Bound,
  ) {}

  get parsed(): ParsedFile {
    return (this.#parsed ??= parseFile(this.role, this.file));
  }

  get bound(): Bound {
    return (this.#bound ??= this.bind(this.parsed));
  }

  /** Lets go of the old reading before the next is made, since that of a long file is large. */
  #become(text: string): void {
    if (text !== this.file.text)
      [this.file, this.#parsed, this.#bound] = [{ ...this.file, text }, undefined, undefined];
  }

  apply(step: EditStep<Bound>): void {
    this.#become(applyEdits(this.file.text, step(this.bound, this.parsed.source)));
  }

  /** Keeps the steps if the wishes then read back. */
  #attempt(steps: EditStep<Bound>[], wishes: Wish<Bound>[]): boolean {
    const { text } = this.file;
    for (const step of steps) this.apply(step);
    if (wishes.every((wish) => wish.readsBack(this.bound))) return true;
    this.#become(text);
    return false;
  }

  /** Writes what it can with one reading of the file, and each of the rest in the first way that reads back. */
  settle(...wishes: Wish<Bound>[]): void {
    const [edits, served]: [TextEdit[], Wish<Bound>[]] = [[], []];
    for (const wish of wishes.length > 1 ? wishes.filter((each) => !each.readsBack(this.bound)) : []) {
      const ways = wish.ways.map((way) => [way].flat().flatMap((step) => step(this.bound, this.parsed.source)));
      const first = ways.find(({ length }) => length > 0);
      if (!first || !areApart([...edits, ...first])) continue;
      edits.push(...first);
      served.push(wish);
    }
    this.#attempt([() => edits], served);
    for (const wish of wishes) {
      if (!wish.readsBack(this.bound) && !wish.ways.some((way) => this.#attempt([way].flat(), [wish])))
        throw new Unwritable(wish.what);
    }
  }
}
