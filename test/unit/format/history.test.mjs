import { describe, expect, it } from 'vitest';
import { readHistory } from '../../../src/record/format';
import { historyOf, sample, samples, write } from './records.mjs';

const goal = 'id: g\nrevision: 2\nstate: paused\n';
const [first, second] = ['2030-01-01T09:00:00Z', '2030-01-01T10:00:00Z'];
const resume = { entry: { action: 'resume', reason: 'Go on', transition: { from: 'paused', to: 'active' } } };
const brief = (text) =>
  historyOf(text).entries.map(
    ({ revision, transition }) => `${revision}${transition ? ` ${transition.from}>${transition.to}` : ''}`,
  );

const layouts = {
  'bullets with brackets': `* [${first}] (rev 1) created\n* [${second}] (rev 2) active → paused\n`,
  'bullets that end with the revision': `- ${first} the goal was created today (revision 1)\n- ${second} moved from active to paused by the user (revision 2)\n`,
  'numbered bullets': `1. Rev 1, ${first}: created\n2. Rev 2, ${second}: active => paused\n`,
  'bullets of values': `# History\n\n- Time: ${first}\n  - Revision: 1\n- Time: ${second}\n  - Revision: 2\n  - From: active\n  - To: paused\n`,
  'plain lines': `${first} r1 created\n${second} r2 ACTIVE -> PAUSED\n`,
  'lines with key=value': `${first} rev=1 created\n${second} rev=2 state active->paused\n`,
  paragraphs: `# History\n\n**${first}** rev 1: created\n\n**${second}** rev 2: active -> paused\nThe user asked.\n`,
  'bullets grouped by day': '# History\n\n## 2030-01-01\n\n- 09:00 r1 created\n- 10:00 r2 active -> paused\n',
  'dated headings': `# History\n\n### ${first}\n\nRevision: 1\n\n### ${second}\n\nRevision: 2\nTransition: active -> paused\n`,
  'headings with YAML': `## ${first}\n\n\`\`\`yaml\nrevision: 1\n\`\`\`\n\n## ${second}\n\n\`\`\`yaml\nrevision: 2\nfrom: active\nto: paused\n\`\`\`\n`,
  'a bullet after a heading': `## ${first} rev 1\n\n- Reason: new\n- ${second} r2 active -> paused\n`,
  'a table': `| Rev | When | From | To |\n|-|-|-|-|\n| 1 | ${first} | | active |\n| 2 | ${second} | active | paused |\n`,
  'a table with text after it': `| Date | Rev | What |\n|-|-|-|\n| ${first} | r1 | created |\n| ${second} | r2 | active -> paused |\n\nAppend only.\n`,
  'a YAML list': `- at: ${first}\n  rev: 1\n- at: ${second}\n  rev: 2\n  transition: active -> paused\n`,
  'a YAML list beneath a key': `goal: g\nentries:\n  - {time: ${first}, revision: 1}\n  - {time: ${second}, revision: 2, from: active, to: paused}\n`,
  'a YAML list beneath prose': `Append only.\n\n- {"at": "${first}", "revision": 1}\n- {"at": "${second}", "revision": 2, "from": "active", "to": "paused"}\n`,
  'a fenced YAML list': `# History\n\n\`\`\`yaml\n- {time: ${first}, revision: 1}\n- {time: ${second}, revision: 2, from: active, to: paused}\n\`\`\`\n`,
  'a fence an entry': `# History\n\n\`\`\`yaml\ntime: ${first}\nrevision: 1\n\`\`\`\n\n\`\`\`yaml\ntime: ${second}\nrevision: 2\nfrom: active\nto: paused\n\`\`\`\n`,
  'lines in a fence': `# History\n\n\`\`\`text\n${first} r1 created\n${second} r2 active -> paused\n\`\`\`\n`,
  'revisions as steps': `- ${first} rev 0→1 created\n- ${second} rev 1 -> 2 active ==> paused\n`,
  'a column of revision steps': `| When | What | Rev |\n|-|-|-|\n| ${first} | created | 0→1 |\n| ${second} | active ➡️ paused | 1 → 2 |\n`,
  'lines with details between them': `[${first}] [rev 1] created\n    evidence: log.txt\n[${second}] [rev 2] transition="active -> paused"\n`,
  'lines with bullets beneath them': `**${first} rev 1**\n- created\n\n**${second} rev 2**\n- the user asked\n- active -> paused\n`,
  'lines that open with the revision': `r1 ${first} created\nr2 ${second} from=active to=paused\n`,
  'pasted bullets': `•\u00A0${first} rev\u00A01 created\n•\u00A0${second} rev\u00A02 active → paused\n`,
  'blocks of labelled lines': `# History\n\ntime: ${first}\nrevision: 1\n\ntime: ${second}\nrevision: 2\ntransition: active to paused\n`,
  'blocks of labelled bullets': `# History\n\n- **Revision:** 1\n- **Time:** ${first}\n\n- **Revision:** 2\n- **Time:** ${second}\n- **Previous state:** active\n- **State:** paused\n`,
  'other labels for the two states': `- at: ${first}\n  rev: 1\n- at: ${second}\n  rev: 2\n  from_state: active\n  new_state: paused\n`,
  'the two states beneath a key': `- at: ${first}\n  rev: 1\n- at: ${second}\n  rev: 2\n  state: {from: active, to: paused}\n`,
  'fenced JSON lines': `\`\`\`jsonl\n{"ts": "${first}", "rev": 1}\n{"ts": "${second}", "rev": 2, "from": "active", "to": "paused"}\n\`\`\`\n`,
  'a JSON object a line': `{"at": "${first}", "revision": 1}\n{"at": "${second}", "revision": 2, "from": "active", "to": "paused"}\n`,
};

describe.each(Object.entries(layouts))('%s', (_name, history) => {
  it('is read', () => {
    expect(brief(history)).toEqual(['1', '2 active>paused']);
    expect(historyOf(history).problems).toEqual([]);
  });

  it('is read the same when it is long, and when it has grown', () => {
    const { entries } = historyOf(history);
    const lines = history.split('\n');
    const { line, endLine } = entries[1].location;
    const gap = line - entries[0].location.endLine > 1 ? [''] : [];
    const repeated = [...gap, ...lines.slice(line - 1, endLine)];
    const count = Math.ceil(150_000 / repeated.join('\n').length);
    const text = [...lines.slice(0, endLine), ...Array(count).fill(repeated).flat(), ...lines.slice(endLine)].join(
      '\n',
    );
    const long = historyOf(text);
    expect(long.problems).toEqual([]);
    expect(long.entries.slice(1).map((entry) => `${entry.location.line} ${entry.text}`)).toEqual(
      Array.from({ length: count + 1 }, (_, index) => `${line + index * repeated.length} ${entries[1].text}`),
    );
    const grown = { file: 'HISTORY.md', text: write({ id: 'g', goal, tasks: '', history: text }, resume).history };
    expect(readHistory(grown, long).entries).toEqual(readHistory(grown).entries);
    expect(readHistory(grown, long).entries).toHaveLength(count + 3);
    expect(
      readHistory({ ...grown, text: grown.text.replace('paused', 'xxxxxx').replace('PAUSED', 'xxxxxx') }, long)
        .entries[1].transition,
    ).toBeUndefined();
  });

  it('takes an entry', () => {
    const result = write({ id: 'g', goal, tasks: '', history }, resume);
    expect(result.unmet).toBeUndefined();
    expect(brief(result.history)).toEqual(['1', '2 active>paused', '3 paused>active']);
  });

  it("takes its writer's next entry beneath ours", () => {
    const { entries } = historyOf(history);
    const lines = history.split('\n');
    const { line, endLine } = entries[1].location;
    const gap = line - entries[0].location.endLine > 1 ? '\n' : '';
    const next = `${gap}${lines.slice(line - 1, endLine).join('\n')}\n`;
    const ours = write({ id: 'g', goal, tasks: '', history }, resume).history;
    const whole = lines[endLine]?.startsWith('```')
      ? `\n${lines.find((each) => each.startsWith('```'))}\n${next}\`\`\`\n`
      : next;
    expect(brief(ours + whole)).toEqual(['1', '2 active>paused', '3 paused>active', '2 active>paused']);
  });
});

it('reads YAML documents, the first of which looks like front matter', () => {
  const text = `---\ntime: ${first}\nrevision: 1\n---\ntime: ${second}\nrevision: 2\nfrom: active\nto: paused\n`;
  expect(brief(text)).toEqual(['1', '2 active>paused']);
  expect(historyOf(text).entries.map(({ time }) => time)).toEqual([first, second]);
});

it.each([
  ['3 2 2 1', '1@4 2@3 2@2 3@1'],
  ['4 2 1 3', '1@3 2@2 3@4 4@1'],
  ['1 3 2', '1@1 3@2 2@3'],
])('orders the revisions %s', (revisions, expected) => {
  const text = revisions.replace(/(\d) ?/g, `- ${first} r$1 noted\n`);
  const read = historyOf(text).entries.map(({ revision, location }) => `${revision}@${location.line}`);
  expect(read.join(' ')).toBe(expected);
});

it.each([
  ['2030-01-01 10:00 +01:00', first],
  ['1 Jan 2030 09:00 UTC', first],
  ['Jan 1, 2030 9:00 AM GMT', first],
  ['2030/01/01 09:00:00.123Z', first],
  ['2030-01-01 09:00 IST', undefined],
  ['2030-01-01 09:00', undefined],
])('shows the time %s as written', (time, instant) => {
  const [entry] = historyOf(`- ${time} r1 created\n`).entries;
  expect([entry.time, entry.instant, entry.revision]).toEqual([time, instant, 1]);
});

describe('an entry that was cut off', () => {
  const containers = ['csv-to-json', 'log-rotation', 'send-test-report', 'lint-migration'].map(sample);

  it.each(containers)('is kept and flagged in the layout of $id', (record) => {
    const { history } = write(record, resume);
    const torn = history.slice(0, history.lastIndexOf('cli') + 3);
    expect(historyOf(torn).entries).toHaveLength(record.expected.history + 1);
    expect(historyOf(torn).problems.map(({ code }) => code)).toEqual(['history-torn']);
  });

  it.each(containers)('never swallows the next one in the layout of $id', (record) => {
    const { history } = write(record, resume);
    for (let end = record.history.length; end < history.length; end += 3) {
      const result = write(
        { ...record, history: history.slice(0, end) },
        { entry: { action: 'pause', reason: 'Stop' } },
      );
      expect(result.unmet, history.slice(record.history.length, end)).toBeUndefined();
      expect(historyOf(result.history).entries.at(-1)).toMatchObject({ reason: 'Stop', own: { action: 'pause' } });
    }
  });

  it.each(['```sh\nnpm test', '<!-- a remark'])('never swallows the next one after an open %j', (tail) => {
    const result = write({ ...samples[0], history: `${samples[0].history}\n${tail}` }, resume);
    expect(historyOf(result.history).entries.at(-1).reason).toBe('Go on');
  });
});

describe.each([
  ['no-break', '\u00A0'],
  ['narrow no-break', '\u202F'],
])('a time with %s spaces', (_name, space) => {
  it.each(['2030-01-02 15:04:00 UTC', '2 Jan 2030 17:04 +02:00', 'Wed, Jan 2, 2030 at 3:04 PM GMT'])(
    'keeps its clock time and zone: %s',
    (plain) => {
      const time = plain.replaceAll(' ', space);
      for (const text of [`| Time | Rev |\n|-|-|\n| ${time} | 1 |\n`, `- ${time} rev 1 created\n`])
        expect(historyOf(text).entries).toMatchObject([{ time, instant: '2030-01-02T15:04:00Z', revision: 1 }]);
    },
  );
});

it('writes a file name and an address plainly, and reads the address after a linter has bracketed it', () => {
  const entry = { action: 'approve', details: { owner: 'a@example.com' }, evidence: 'logs/run_1.log' };
  const { history } = write({ id: 'g', goal, tasks: '', history: '# History\n' }, { entry });
  expect(history).toContain('- **Approver:** a@example.com\n- **Evidence:** logs/run_1.log\n');
  const [linted] = historyOf(history.replace('a@example.com', '<$&>')).entries;
  expect(linted.own.details.owner).toBe('a@example.com');
});
