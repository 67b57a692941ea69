import { basename, dirname } from 'node:path';
import type { Place } from '../../model/goal';
import { contains } from '../paths';
import { isRecordName } from '../read/find';

/** Which goals care about which paths, beyond the three files in the folder of each of their copies. */
export class Interests {
  readonly #goalsOf = new Map<string, Set<string>>();
  readonly #pathsOf = new Map<string, string[]>();

  /** The folders of the goals that depend on this file, or on something in this folder. */
  goalsOf(path: string): string[] {
    return [...(this.#goalsOf.get(path) ?? [])];
  }

  has(path: string): boolean {
    return this.#goalsOf.has(path);
  }

  /** Replaces a goal's files, each with the folders on the way to it. Returns the paths that it had or now has. */
  set(folder: string, files: readonly string[], copies: readonly Place[] = []): string[] {
    const paths = new Set<string>();
    // A worktree may lie inside the main checkout, so the deepest root goes first.
    const deepest = copies.toSorted((a, b) => b.root.length - a.root.length);
    for (const file of files) {
      const copy = deepest.find(({ root }) => contains(root, file));
      if (!copy || (dirname(file) === copy.folder && isRecordName(basename(file)))) continue;
      for (let path = file; !contains(path, copy.folder); path = dirname(path)) paths.add(path);
    }

    const earlier = this.#pathsOf.get(folder) ?? [];
    for (const path of earlier) {
      this.#goalsOf.get(path)?.delete(folder);
      if (this.#goalsOf.get(path)?.size === 0) this.#goalsOf.delete(path);
    }
    for (const path of paths) this.#goalsOf.set(path, (this.#goalsOf.get(path) ?? new Set<string>()).add(folder));
    if (paths.size > 0) this.#pathsOf.set(folder, [...paths]);
    else this.#pathsOf.delete(folder);
    return [...earlier, ...paths];
  }
}
