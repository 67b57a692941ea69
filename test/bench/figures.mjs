/** The nearest-rank percentile, so that every figure is one that was measured. */
export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(values.length * share) - 1)];
export const median = (values) => percentile(values, 0.5);
export const p95 = (values) => percentile(values, 0.95);

export const rounded = (value) =>
  value.toLocaleString('en', value < 10 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 0 });
export const ms = (value) => `${rounded(value)} ms`;
export const megabytes = (bytes) => `${rounded(bytes / 1e6)} MB`;
export const spread = (values) => `${rounded(Math.min(...values))} to ${ms(Math.max(...values))}`;

export function markdownTable(rows) {
  const cells = rows.map(({ work, target, measured, runs, met }) => [
    work,
    target,
    measured,
    runs,
    met === undefined ? '' : met ? 'yes' : '**no**',
  ]);
  const table = [['Work', 'Target', 'Measured', 'Runs', 'Met'], ...cells].map((row) => row.map(String));
  const widths = table[0].map((_, column) => Math.max(...table.map((row) => row[column].length)));
  table.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  return table.map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`).join('\n');
}

/** A row for a time limit that the median or the 95th percentile must keep. */
export function timeRow(work, limit, times, { at = median, more = '' } = {}) {
  const measured =
    at === p95
      ? `${ms(p95(times))}; median ${ms(median(times))}`
      : ms(median(times)) + (times.length > 1 ? ` (${spread(times)})` : '');
  const target = `${ms(limit)}${at === p95 ? ' at p95' : ''}`;
  return { work, target, measured: measured + more, runs: times.length, met: at(times) <= limit };
}
