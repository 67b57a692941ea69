import { type ExtraTable, type ExtraValues } from '../../model/extras';
import { isNothing } from '../../model/vocabulary';
import { type Field, proseOf, textOf } from '../syntax/field';
import { splitOutsideBrackets } from './lists';

const entriesOf = (field: Field): string[] =>
  field.children.length > 0 ? field.children.map(proseOf) : splitOutsideBrackets(field, /,/g).map(textOf);

export function readExtras<Table extends ExtraTable>(
  table: Table,
  found: Partial<Record<keyof Table, Field>>,
): ExtraValues<Table> {
  const values: Record<string, string | string[]> = {};
  for (const [name, { kind }] of Object.entries(table)) {
    const field = found[name];
    if (field && !isNothing(proseOf(field))) values[name] = kind === 'list' ? entriesOf(field) : proseOf(field);
  }
  return values as ExtraValues<Table>;
}
