import type { ExtraTable, ExtraValues } from '../../model/extras';
import { filled, type Value } from '../syntax/value';

/** The extra values that something has, under their labels. */
export const extrasValue = <Table extends ExtraTable>(
  table: Table,
  values: ExtraValues<Table>,
): Record<string, Value> =>
  filled(Object.fromEntries(Object.entries(table).map(([name, { labels }]) => [labels.split(', ')[0], values[name]])));

export const sameExtra = (a: string | string[] | undefined, b: string | string[] | undefined): boolean =>
  JSON.stringify(a?.length ? a : '') === JSON.stringify(b?.length ? b : '');
