import { constants, copyFileSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Place } from '../../model/goal';
import { confine, unlessFailing } from '../paths';
import { isRecordName } from '../read/find';

/** Entries may point to files beside the record, such as the output of a run. None is overwritten, and no link followed. */
export function copyAttachments(from: Place, to: Place, below = ''): void {
  const [source, target] = [from, to].map(({ root, folder }) => confine(root, join(folder, below)));
  if (!source || !target || source === target) return;
  for (const each of unlessFailing(() => readdirSync(source, { withFileTypes: true })) ?? []) {
    const { name } = each;
    if (name.startsWith('.') || (!below && isRecordName(name))) continue;
    if (each.isDirectory()) copyAttachments(from, to, join(below, name));
    else if (each.isFile())
      unlessFailing(() => {
        mkdirSync(target, { recursive: true });
        copyFileSync(join(source, name), join(target, name), constants.COPYFILE_EXCL);
      });
  }
}
