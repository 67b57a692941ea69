import * as z from 'zod';

interface Extra {
  /** Its spellings, with commas between. The first is the one that we write. */
  labels: string;
  kind: 'text' | 'list';
}
export type ExtraTable = Record<string, Extra>;

/*
 * Values of GOAL.md beyond the protocol's. One line here has a value read, written and converted in every layout.
 * A value that the record leaves out, or gives as none, is absent from the model.
 */

export const goalExtras = {
  /** `direct` when only an approval that the person gave or confirmed themselves counts. */
  signOff: { labels: 'sign off rule', kind: 'text' },
  startCommit: { labels: 'start commit', kind: 'text' },
} as const satisfies ExtraTable;

export const criterionExtras = {
  command: { labels: 'run', kind: 'text' },
} as const satisfies ExtraTable;

/** Of an obligation or an uncertain action. */
export const itemExtras = {
  owner: { labels: 'owner, owed by, owned by, assignee, assigned to, asked of, waiting on', kind: 'text' },
  options: { labels: 'options', kind: 'list' },
} as const satisfies ExtraTable;

export type ExtraValues<Table extends ExtraTable> = {
  -readonly [Name in keyof Table]?: Table[Name]['kind'] extends 'list' ? string[] : string;
};

type Shape<Table extends ExtraTable> = {
  -readonly [Name in keyof Table]: z.ZodOptional<
    Table[Name]['kind'] extends 'list' ? z.ZodArray<z.ZodString> : z.ZodString
  >;
};

export const extraNames = <Table extends ExtraTable>(table: Table): (keyof Table & string)[] => Object.keys(table);

const mapExtras = <T>(table: ExtraTable, map: (extra: Extra) => T): Record<string, T> =>
  Object.fromEntries(Object.entries(table).map(([name, extra]) => [name, map(extra)]));

export const extraShape = <Table extends ExtraTable>(table: Table): Shape<Table> =>
  mapExtras(table, ({ kind }) => (kind === 'list' ? z.array(z.string()) : z.string()).optional()) as Shape<Table>;

export const extraLabels = <Table extends ExtraTable>(table: Table): Record<keyof Table, string> =>
  mapExtras(table, ({ labels }) => labels) as Record<keyof Table, string>;
