import type { Entry } from '../model/entry';
import { nameKey, seriesOf } from '../model/ids';
import type { Item } from '../model/snapshot';
import { replay } from './replay';

/** Our own intents that no result of ours has answered, the latest for each action. */
export const openIntents = (history: readonly Entry[]): Item[] =>
  replay(history).intents.map(({ id, entry }) => ({ id, text: entry.reason, location: entry.location }));

export function withOpenIntents(recorded: readonly Item[], history: readonly Entry[]): Item[] {
  const known = new Set(recorded.map(({ id }) => nameKey(id)));
  return [...recorded, ...openIntents(history).filter(({ id }) => !known.has(nameKey(id)))];
}

/** "T1/A2" does not answer "T1/A1": where both name ids of one series, they must share one of them. */
function answers(result: ReadonlySet<string>, resultSeries: ReadonlySet<string>, intent: readonly string[]): boolean {
  const shared = new Set(intent.filter((id) => result.has(id)).map(seriesOf));
  return intent.every((id) => shared.has(seriesOf(id)) || !resultSeries.has(seriesOf(id)));
}

const noId = '';

/** From the index of each intent to that of its result. Ours pair by action id, hand-written ones by the ids named. */
export function pairIntents(history: readonly Entry[]): Map<number, number> {
  const pairs = new Map<number, number>();
  const ours = new Map<string, number>();
  const handWritten = new Map<string, { index: number; ids: string[] }[]>();

  const open = (index: number, ids: string[]): void => {
    for (const id of ids.length > 0 ? ids : [noId]) {
      const waiting = handWritten.get(id) ?? [];
      waiting.push({ index, ids });
      handWritten.set(id, waiting);
    }
  };
  const close = (index: number, ids: string[]): boolean => {
    const named = new Set(ids);
    const series = new Set(ids.map(seriesOf));
    const answered = ids.flatMap((id) => {
      const waiting = handWritten.get(id) ?? [];
      while (pairs.has(waiting.at(-1)?.index ?? -1)) waiting.pop();
      return waiting.slice(-1).filter((intent) => answers(named, series, intent.ids));
    });
    for (const intent of answered) pairs.set(intent.index, index);
    return answered.length > 0;
  };

  history.forEach(({ own, kind, ids, discarded }, index) => {
    if (discarded) return;
    if (own) {
      const action = nameKey(own.subject);
      if (own.action === 'intent') ours.set(action, index);
      if (own.action !== 'result') return;
      const intent = ours.get(action);
      if (intent === undefined) close(index, [action]);
      else pairs.set(intent, index);
      ours.delete(action);
    } else if (kind === 'intent') open(index, ids.map(nameKey));
    else if (kind === 'result' && !close(index, ids.map(nameKey))) close(index, [noId]);
  });
  return pairs;
}
