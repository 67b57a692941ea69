import { wordingDigest } from './digest';
import type { EventFields } from './events';

/*
 * The first release put some facts only into the sentence under `changes`. This is the one place that reads such a
 * sentence; entries that have a link hold the same facts as fields.
 */

/** "spent 6 (measured), in all 9 runs" */
const spending = /^spent (\S+) \(\w+\), in all ([^\s;]+)(?: ([^;]+))?/;
/** "limit 25 runs (was 10); T2 made ready" */
const limit = /^limit ([^\s;]+)(?: (?!\(was )([^;]+?))?(?: \(was [^\s;]+\))?(?:;|$)/;
/** "status done (was ready)" */
const status = /^status (\S+)/;
/** "scope changed (was: src); AC1 reworded (was: It is fast); AC4 added; AC2 to verify again" */
const amendment =
  /(?<=^|; )(\S+) (?:(added|to verify again)|(changed|reworded|removed) \(was: (.*?)\))(?=$|; \S+ (?:added|to verify again|(?:changed|reworded|removed) \(was: ))/gs;

function amendedTerms(changes: string): EventFields {
  const parts = [...changes.matchAll(amendment)];
  const idsThat = (verb: string): string[] =>
    parts.flatMap(([, id = '', plain, replacing]) => ((plain ?? replacing) === verb ? id : []));
  return {
    added: idsThat('added'),
    reworded: [...idsThat('changed'), ...idsThat('reworded')],
    removed: idsThat('removed'),
    reset: idsThat('to verify again'),
    replaces: parts.flatMap(([, , , , was]) => (was === undefined ? [] : wordingDigest(was))),
  };
}

export function firstReleaseFields(action: string, changes: string): EventFields {
  if (action === 'amend') return amendedTerms(changes);
  if (action === 'task' || action === 'unverify') return { status: status.exec(changes)?.[1] };
  const spent = spending.exec(changes);
  if (spent) return { amount: Number(spent[1]), total: Number(spent[2]), unit: spent[3] };
  const limited = limit.exec(changes);
  return limited ? { limit: Number(limited[1]), unit: limited[2] } : {};
}
