import { digest } from './digest';
import type { Entry } from './entry';

/** An entry's place in its history: its own id, and those of the last entries of the record that it was decided on. */
export interface Link {
  id: string;
  parents: string[];
}

export const spellLink = ({ id, parents }: Link): string => (parents.length ? `${id} after ${parents.join(' ')}` : id);

/** "5e0c91aa after 07b3d2f4", with a further id for each line of entries that it joins. */
const written = /^[\da-f]{8}(?: after(?: [\da-f]{8})+)?$/;

export function linkOf({ own }: Pick<Entry, 'own'>): Link | undefined {
  const link = own?.details.link;
  if (!link || !written.test(link)) return undefined;
  return { id: link.slice(0, 8), parents: link.split(' ').slice(2) };
}

/** The id of an entry that has no link. It rests on digits alone, which no formatter or line ending changes. */
export const stampId = ({ revision, time }: Entry): string => digest(`${revision} ${time.replace(/\D+/g, '')}`);
