import { basename, dirname, join } from 'node:path';
import { type Repository, repositoryOf } from '../../git/checkouts';
import type { Place } from '../../model/goal';
import { hasRecord } from '../copies/archived';
import { goalsOfFamily } from '../copies/find';
import { type Family, familyOf } from '../copies/places';
import { confine, namesIn } from '../paths';
import { foldersOnTheWay, goalsIn, isOnTheWay } from '../read/find';

/** The files in a git folder that say which worktrees there are, and which branch each is on. */
const layoutNames = new Set(['HEAD', 'gitdir', 'locked', 'worktrees']);

/** An open folder, with its counterparts in the other worktrees as they were at the last `look`. */
export class OpenRoot {
  repository?: Repository;
  family?: Family;
  #gitFolders = new Set<string>();
  /** Folders in other worktrees that have no record yet, as between an agent's `mkdir` and its first file. */
  #unfilled = new Set<string>();

  constructor(
    readonly root: string,
    readonly goalFolders: string[],
  ) {}

  /** Lists the goals again. `isMoved` says that a checkout has come, gone or changed branch. */
  look(): { places: Place[]; isMoved: boolean } {
    const before = JSON.stringify(this.repository?.checkouts);
    const repository = (this.repository = repositoryOf(this.root));
    this.family = repository && familyOf(this.root, repository);
    const worktrees = repository && join(repository.commonDir, 'worktrees');
    this.#gitFolders = new Set(worktrees ? [dirname(worktrees), worktrees, ...foldersIn(worktrees)] : []);
    const isMoved = JSON.stringify(this.repository?.checkouts) !== before;
    const places = goalsOfFamily(this.root, this.goalFolders, this.family);
    const known = new Set(places.map(({ path }) => path));
    const unlisted = (this.family ? this.roots : []).flatMap((root) =>
      goalsIn(root, this.goalFolders, (path) => !known.has(path)),
    );
    this.#unfilled = new Set(unlisted.map(({ folder }) => folder).filter((folder) => !hasRecord(folder)));
    return { places, isMoved };
  }

  get roots(): string[] {
    return this.family?.roots.map(({ root }) => root) ?? [this.root];
  }

  /** The folders in which a goal, a folder of goals or a worktree may appear. */
  get ways(): string[] {
    const toGoals = this.roots.flatMap((root) => foldersOnTheWay(root, this.goalFolders));
    return [...toGoals, ...this.#gitFolders, ...this.#unfilled];
  }

  mayWatch(folder: string): boolean {
    return this.#gitFolders.has(folder) || this.roots.some((root) => confine(root, folder));
  }

  /** Whether something at this path may change which goals or worktrees there are. */
  isOnTheWay(path: string): boolean {
    const [folder, name] = [dirname(path), basename(path)];
    if (this.#gitFolders.has(path) || this.#unfilled.has(folder)) return true;
    if (this.#gitFolders.has(folder)) return layoutNames.has(name) || basename(folder) === 'worktrees';
    return this.roots.some((root) => path === join(root, '.git') || isOnTheWay(root, this.goalFolders, path));
  }
}

/** Also those that git is still filling, which are no worktree yet. */
const foldersIn = (folder: string): string[] => namesIn(folder).map((name) => join(folder, name));
