import { invisible, quote } from '../syntax/yaml-values';
import { isRecord, type Value } from './values';

/** What a YAML reader would take for no text: "null", "yes", "007". */
const otherType = /^(?:null|true|false|yes|no|on|off|[yn]|[\d_.:eE+-]+|0[xo]\w+)$/i;

/** A scalar on one line, bare when that is safe in any YAML reader and for our own pasted-text rule. */
function scalar(value: string | number, inFlow = false): string {
  if (typeof value === 'number') return String(value);
  const safe =
    /^[\p{L}\p{N}/(]/u.test(value) &&
    !/:\s|\s#|[\s:]$/.test(value) &&
    value.search(invisible) < 0 &&
    (!otherType.test(value) || /^\d{4}-\d\d-\d\d$/.test(value)) &&
    !(inFlow && /[,[\]{}"']/.test(value));
  return safe ? value : quote(value);
}

/** Our own labels are lower case and become snake case; a label taken from a record stays as it was. */
export const yamlKey = (label: string): string =>
  scalar(/^[a-z /]+$/.test(label) ? label.replace(/[ /]+/g, '_') : label, true);

export function flow(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(flow).join(', ')}]`;
  if (!isRecord(value)) return scalar(value, true);
  return `{${Object.entries(value)
    .map(([label, each]) => `${yamlKey(label)}: ${flow(each)}`)
    .join(', ')}}`;
}

/** The value on one line, unless it reads better as a block. */
export function oneLine(value: Value): string | undefined {
  if (typeof value !== 'object') return scalar(value);
  const simple = Array.isArray(value)
    ? value.every((each) => typeof each !== 'object')
    : Object.keys(value).length === 0;
  return simple && flow(value).length <= 60 ? flow(value) : undefined;
}

/** A collection as block lines with no indentation of their own. */
export function block(value: Value): string[] {
  if (Array.isArray(value)) {
    return value.flatMap((item) => {
      const lines =
        isRecord(item) && !oneLine(item) ? block(item) : [typeof item === 'object' ? flow(item) : scalar(item)];
      return lines.map((line, index) => (index === 0 ? '- ' : '  ') + line);
    });
  }
  if (!isRecord(value)) return [scalar(value)];
  return Object.entries(value).flatMap(([label, each]) => {
    const line = oneLine(each);
    return line ? `${yamlKey(label)}: ${line}` : [`${yamlKey(label)}:`, ...block(each).map((inner) => `  ${inner}`)];
  });
}

/** A value for a record that is kept as JSON, which must stay JSON. */
export function json(value: Value): string {
  if (typeof value !== 'object') return typeof value === 'string' ? quote(value) : String(value);
  if (Array.isArray(value)) return `[${value.map(json).join(', ')}]`;
  const pairs = Object.entries(value).map(([label, each]) => `${quote(yamlKey(label))}: ${json(each)}`);
  return `{${pairs.join(', ')}}`;
}
