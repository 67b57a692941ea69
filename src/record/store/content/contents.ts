import { basename, dirname, join, resolve } from 'node:path';
import type { CheckoutContent, Selection } from '../../git/content';
import type { Delivery, DeliveryQuery } from '../../git/delivery';
import { branchChanges, splitPattern, wholeCheckout } from '../../model/covers';
import { fileNames } from '../../model/fields';
import type { Place } from '../../model/goal';
import type { Pin } from '../../model/snapshot';
import { causeOf, confine, contains, exists, realPath, relativePath } from '../paths';
import { sha256 } from '../read/content';
import { type Hasher, hashFile } from './file-hash';
import { digestOfPlainFolder } from './plain-folder';

/** Why nothing can be said of some files, in words that follow a colon. */
export interface Unseen {
  unseen: string;
}

const notRepository: Unseen = { unseen: 'the workspace is not in a git repository' };

/** The top of the checkout that holds a folder. */
export function topOf(folder: string): string | undefined {
  if (exists(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : topOf(dirname(folder));
}

const folderIn = (top: string, folder: string): string => relativePath(top, folder).replace(/(?<=.)$/s, '/');

const isGoalsFolder = (folder: string): boolean => basename(folder) === 'goals' && basename(dirname(folder)) === 'work';

/**
 * One look at the files that goals are about. Git reads each checkout once, however many goals ask, and only when
 * one does. Every `place` is where the goal's work is done.
 */
export class Contents {
  readonly #checkouts = new Map<string, Promise<CheckoutContent | Unseen>>();
  readonly #branches = new WeakMap<CheckoutContent, Map<string, Promise<string | Unseen>>>();

  constructor(readonly hasher: Hasher = hashFile) {}

  /** Makes the next question about a checkout, or about any, look again. */
  forget(top?: string): void {
    if (top === undefined) return this.#checkouts.clear();
    for (const known of this.#checkouts.keys()) if (contains(top, known)) this.#checkouts.delete(known);
  }

  /** Told of a goal's pins before they are judged. */
  prepareFor(_place: Place, _pins: readonly Pin[]): void {}

  /** The checkout that holds the workspace, or a submodule of it that holds `folder`. */
  async checkout(place: Place, folder?: string): Promise<CheckoutContent | Unseen> {
    const workspace = realPath(place.workspace);
    const own = topOf(workspace);
    if (!own) return notRepository;
    const top = (folder && contains(own, folder) && topOf(folder)) || own;
    const reading = this.#checkouts.get(top) ?? read(top);
    this.#checkouts.set(top, reading);
    const content = await reading;
    // As when a home folder is a repository that ignores nearly all of it.
    return 'unseen' in content || top !== own || content.sees(folderIn(top, workspace)) ? content : notRepository;
  }

  /** The digest of a folder, a glob or the whole checkout. Null when it holds no file. */
  async digest(place: Place, path: string): Promise<string | null | Unseen> {
    const found = await this.#select(place, path);
    if (found === notRepository && path !== wholeCheckout) return this.#plainDigest(place, path);
    if ('unseen' in found) return found;
    return (await found.content.digest(found.selection)) ?? (path === wholeCheckout ? sha256('') : null);
  }

  /** The files of a folder, a glob or the checkout that are not as an earlier look found them, where git can say. */
  async changesSince(earlier: Contents, place: Place, path: string): Promise<string[]> {
    const [before, now] = await Promise.all([earlier.#select(place, path), this.#select(place, path)]);
    return 'unseen' in before || 'unseen' in now ? [] : now.content.changesSince(before.content, now.selection);
  }

  async delivery(
    place: Place,
    query: Omit<DeliveryQuery, 'folder' | 'record'>,
  ): Promise<(Delivery & { content: CheckoutContent }) | Unseen> {
    const content = await this.checkout(place);
    if ('unseen' in content) return content;
    const folder = folderIn(content.top, realPath(place.folder));
    const { deliveryOf } = await import('../../git/delivery');
    return deliveryOf(content, { ...query, folder, record: folder + fileNames.goal }).then(
      (delivery) => ({ ...delivery, content }),
      (error: unknown) => ({ unseen: causeOf(error) }),
    );
  }

  /** The digest of the names that the goal's branch changes, or `branchChanges` where it has no branch of its own. */
  async branchDigest(place: Place, startCommit: string | undefined): Promise<string | Unseen> {
    const content = await this.checkout(place);
    if ('unseen' in content) return content;
    const known = this.#branches.get(content) ?? new Map<string, Promise<string | Unseen>>();
    const digest =
      known.get(place.folder) ??
      this.delivery(place, { startCommit }).then((delivery) => {
        if ('unseen' in delivery) return delivery;
        return delivery.main ? digestOfNames(delivery) : branchChanges;
      });
    this.#branches.set(content, known.set(place.folder, digest));
    return digest;
  }

  async #select(place: Place, path: string): Promise<{ content: CheckoutContent; selection: Selection } | Unseen> {
    const { folder, glob } = splitPattern(path);
    const start = path === wholeCheckout ? undefined : resolve(realPath(place.workspace), folder);
    const content = await this.checkout(place, start);
    if ('unseen' in content) return content;
    const without = folderIn(content.top, realPath(place.folder));
    return {
      content,
      selection: { without, folder: start ? folderIn(content.top, start) : '', glob: start ? glob : '' },
    };
  }

  async #plainDigest(place: Place, path: string): Promise<string | null | Unseen> {
    const { folder, glob } = splitPattern(path);
    const real = confine(place.root, resolve(place.workspace, folder));
    const own = realPath(place.folder);
    const isLeftOut = (each: string): boolean => contains(own, each) || isGoalsFolder(each);
    const digest = real ? await digestOfPlainFolder(real, glob, isLeftOut, this.hasher) : null;
    return digest === undefined ? { unseen: 'it holds too many files to follow without git' } : digest;
  }
}

export const digestOfNames = ({ files }: Delivery): string =>
  sha256([...new Set(files.flatMap(({ path, from = path }) => [path, from]))].sort().join('\0'));

async function read(top: string): Promise<CheckoutContent | Unseen> {
  const { CheckoutContent } = await import('../../git/content');
  return CheckoutContent.read(top).catch((error: unknown) => ({ unseen: causeOf(error) }));
}

class NoContents extends Contents {
  override async checkout(): Promise<Unseen> {
    return { unseen: 'the checkout was not looked at' };
  }
}

/** For a caller that needs a goal's state at once, and no word on its evidence: runs and folders come out unchecked. */
export const noContents: Contents = new NoContents();
