import { basename } from 'node:path';
import { type Blobs, mergeBases, readVersions } from '../../git/versions';
import { type Names, Unmergeable, type Version } from '../../merge/side';
import { type FileRole, fileRoles } from '../../model/fields';
import { realPath, relativePath } from '../paths';
import { type Content, withBytes } from '../read/content';
import type { Sources } from '../read/sources';

/** The files of one copy of a goal, on disk and in git. */
export class RecordVersions {
  /** Where git is run. */
  readonly folder: string;
  /** Those that the record has, in the order of `paths`. */
  readonly contents: Content[];
  /** Relative to `folder`. */
  readonly paths: string[];
  readonly names: Names;

  constructor(readonly sources: Sources) {
    const { place, files } = sources;
    this.folder = realPath(place.folder);
    this.contents = fileRoles.flatMap((role) => files[role] ?? []);
    this.paths = this.contents.map(({ real, path }) => relativePath(this.folder, real ?? path));
    const tasks = files.tasks?.file ?? '';
    this.names = { folder: place.name, goal: files.goal.file, tasks, history: files.history.file };
  }

  /** As the files are now. */
  onDisk(label: string): Version {
    return this.#version(label, this.contents);
  }

  inBlobs(label: string, blobs: Blobs): Version {
    const read = this.contents.map((content, index) => withBytes(content, blobs[index] ?? Buffer.alloc(0)));
    return this.#version(label, read);
  }

  /** Nothing where git has no readable record. */
  ifWhole(label: string, blobs: Blobs): Version | undefined {
    const isWhole = this.contents.every((content, index) => {
      const blob = blobs[index];
      return blob ? !withBytes(content, blob).problem : content.role === 'tasks';
    });
    return isWhole ? this.inBlobs(label, blobs) : undefined;
  }

  /** The record in each of these commits that has it, labelled with the commit. */
  async inCommits(commits: string[]): Promise<Version[]> {
    const found = commits.length > 0 ? await readVersions(this.folder, commits, this.paths) : [];
    return found.flatMap((blobs, index) => this.ifWhole(commits[index] ?? '', blobs) ?? []);
  }

  /** Where the sides parted, of a merge that is under way or was committed with its markers. */
  async forkedFrom(): Promise<Version[]> {
    const bases = [mergeBases(this.folder, 'HEAD', 'MERGE_HEAD'), mergeBases(this.folder, 'HEAD^1', 'HEAD^2')];
    return this.inCommits((await Promise.all(bases)).flat());
  }

  #version(label: string, contents: Content[]): Version {
    const text: Record<FileRole, string> = { goal: '', tasks: '', history: '' };
    for (const { role, text: read = '', problem, path } of contents) {
      if (problem && !(role === 'tasks' && problem.code === 'file-missing'))
        throw new Unmergeable(
          problem.code,
          `On ${label}: ${problem.message}`,
          `Repair ${basename(path)} there, and merge again.`,
        );
      text[role] = read;
    }
    return { label, text };
  }
}
