import type { Step } from '../../model/change';
import type { Entry } from '../../model/entry';
import type { Fix, Problem } from '../../model/problem';
import { excerpt } from '../phrases';

export const asFix = ({ label, action }: Step): Fix => ({ title: label, action });

/** The entries that a problem leads to. */
export function relate(entries: (Entry | undefined)[]): NonNullable<Problem['related']> {
  return entries.flatMap((entry) => {
    if (!entry) return [];
    const revision = entry.revision === null ? '' : `Revision ${entry.revision}: `;
    return { location: entry.location, message: revision + excerpt(entry.summary) };
  });
}
