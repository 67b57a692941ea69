import { isDeepStrictEqual } from 'node:util';
import { parse } from 'smol-toml';
import { appended, lineEnding, type Table, tableAt, without } from './text';

/** JSON's strings are TOML's too. */
function tomlValue(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(tomlValue).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const pairs = Object.entries(value).map(([key, each]) => `${JSON.stringify(key)} = ${tomlValue(each)}`);
  return `{ ${pairs.join(', ')} }`;
}

export function readToml(text: string): Table {
  try {
    return JSON.parse(JSON.stringify(parse(text))) as Table;
  } catch (error) {
    throw new Error(`it is not valid TOML (line ${(error as { line?: number }).line})`, { cause: error });
  }
}

function readsAs(text: string, expected: Table): boolean {
  try {
    return isDeepStrictEqual(readToml(text), expected);
  } catch {
    return false;
  }
}

/** `[parent.name]` or `[parent."name"]`, and with `below` also `[parent.name.env]`. */
const headerOf = (parent: string, name: string, below = ''): RegExp =>
  new RegExp(String.raw`^[ \t]*\[\s*${parent}\s*\.\s*["']?${name}["']?\s*${below}\].*`, 'm');

const notTables = (parent: string): Error => new Error(`its servers are not written as [${parent}.<name>] tables`);

/** Every way to rewrite one key of a table: a value may span lines, and only the parser knows where it ends. */
function* rewrites(text: string, table: RegExp, key: string, value: unknown): Generator<string> {
  const line = `${key} = ${tomlValue(value)}`;
  const header = table.exec(text);
  if (!header) return;
  const start = header.index + header[0].length;
  const [before, rest] = [text.slice(0, start), text.slice(start)];
  yield before + lineEnding(text) + line + rest;
  const at = rest.search(new RegExp(String.raw`(?<=^[ \t]*)${key}[ \t]*=`, 'm'));
  if (at < 0) return;
  for (const end of rest.slice(at, at + 10_000).matchAll(/["'\]}](?=[ \t]*(?:#|$))/gm)) {
    yield before + rest.slice(0, at) + line + rest.slice(at + end.index + 1);
  }
}

/** The text with these values in `[parent.name]`. Each edit is read back, and must have changed nothing else. */
export function withTomlTable(original: string, parent: string, name: string, values: Table): string {
  const config = readToml(original);
  const tables = tableAt(config[parent], parent);
  const entry = { ...tableAt(tables[name], name) };
  const expected = { ...config, [parent]: { ...tables, [name]: entry } };
  let text = name in tables ? original : appended(original, [`[${parent}.${name}]`]);
  // A new key goes right below the header, so the last is written first.
  for (const [key, value] of Object.entries(values).reverse()) {
    if (isDeepStrictEqual(entry[key], value)) continue;
    entry[key] = value;
    const edited = [...rewrites(text, headerOf(parent, name), key, value)].find((each) => readsAs(each, expected));
    if (edited === undefined) throw notTables(parent);
    text = edited;
  }
  return text;
}

export function withoutTomlTable(original: string, parent: string, name: string): string {
  const { [parent]: all, ...rest } = readToml(original);
  const { [name]: ours, ...others } = tableAt(all, parent);
  if (ours === undefined) return original;
  let text = original;
  const header = headerOf(parent, name, String.raw`(?:\.[^\]\n]*)?`);
  for (let found = header.exec(text); found; found = header.exec(text)) {
    const start = found.index + found[0].length;
    const [body = ''] = text.slice(start).split(/^[ \t]*\[+[^\n,]*\][ \t]*(?:#.*)?$/m);
    // Comments after the last value belong to the next table.
    const lines = body.split('\n');
    const kept = lines.slice(0, lines.findLastIndex((line) => /^\s*[^\s#]/.test(line)) + 1);
    text = without(text, found.index, start + kept.join('\n').trimEnd().length);
  }
  const asExpected =
    readsAs(text, { ...rest, [parent]: others }) || (Object.keys(others).length === 0 && readsAs(text, rest));
  if (!asExpected) throw notTables(parent);
  return text;
}
