import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { written } from './edits.mjs';

/*
 * Records are built with remarks in known places, and the converted text is searched as plain text. Neither the
 * converter's nor the reader's idea of where a remark belongs is used.
 */

const head = '- ID: g\n- Revision: 1\n- State: active\n- Objective: Ship it\n';
const convert = (files) =>
  written(
    { id: 'g', goal: `${head}\n## Acceptance\n\n- C1 builds\n`, tasks: '', history: '', ...files },
    { layout: 'convert' },
  );
const fenced = (yaml) => `\`\`\`yaml\n${yaml}\`\`\`\n`;
const count = (text, part) => text.split(part).length - 1;

/** Most remarks are made of the record's own words, which a check by words alone would take as kept. */
const remarks = fc.shuffledSubarray(
  ['not before T2', 'only after Friday', 'ask finance first', 'not yet done', 'see the notes', 'state unclear'],
  { minLength: 4, maxLength: 4 },
);
const options = { seed: 5, numRuns: Number(process.env.PROPERTY_RUNS ?? 25) };

function expectNoEmptyHeading(text) {
  const lines = text
    .replace(/^```[^]*?^```$/gm, 'fence')
    .split('\n')
    .filter(Boolean);
  const level = (line) => /^#*/.exec(line ?? '#')[0].length;
  const isEmpty = (line, index) =>
    level(line) > 1 && level(lines[index + 1]) > 0 && level(lines[index + 1]) <= level(line);
  expect(lines.filter(isEmpty)).toEqual([]);
}

/** For each layout, the ways to write an item with a remark. */
const itemLayouts = (main, status) => ({
  bullets: [
    (id, remark) => `- ${id} Work\n  - Status: ${status}\n  - ${remark}\n`,
    (id, remark) => `- ${id} Work\n  - Status (${remark}): ${status}\n`,
    (id, remark) => `- ${id} Work\n  - Status: ${status} (${remark})\n`,
    (id, remark) => `- ${id} Work <!-- ${remark} -->\n  - Status: ${status}\n`,
    (id, remark) => `- ${id} Work (${status}, ${remark})\n`,
    (id, remark) => `- ${id} Work\n  - Status: ${status}\n  - Caveat: ${remark}\n`,
    (id, remark) => `- ${id} Work\n  - Status: ${status}\n  - **Evidence (${remark}):** none\n`,
  ],
  headings: [
    (id, remark) => `### ${id} Work\n\n${remark}\n\n- Status: ${status}\n\n`,
    (id, remark) => `### ${id} Work\n\n- Status: ${status}\n\n> ${remark}\n\n`,
    (id, remark) => `### ${id} Work\n\n${remark}\n\n${fenced(`status: ${status}\n`)}\n`,
    (id, remark) => `### ${id} Work\n\n${fenced(`status: ${status} # ${remark}\n`)}\n`,
  ],
  fences: [
    (id, remark) => `${remark}:\n\n${fenced(`id: ${id}\n${main}: Work\nstatus: ${status}\n`)}\n`,
    (id, remark) => `${fenced(`# ${remark}\nid: ${id}\n${main}: Work\nstatus: ${status}\n`)}\n`,
  ],
  YAML: [
    (id, remark) => `- id: ${id}\n  ${main}: Work\n  status: ${status} # ${remark}\n`,
    (id, remark) => `# ${remark}\n- id: ${id}\n  ${main}: Work\n  status: ${status}\n`,
    (id, remark) => `- {id: ${id}, ${main}: Work, status: ${status}} # ${remark}\n`,
    (id, remark) => `- id: ${id}\n  ${main}: Work\n  status: ${status}\n  caveat: ${remark}\n`,
  ],
  table: [
    (id, remark) => `| ${id} | Work | ${status} | ${remark} |\n`,
    (id, remark) => `| ${id} | Work | ${status} (${remark}) | |\n`,
  ],
});
const containers = {
  YAML: (items) => `${fenced(items)}\n`,
  table: (items, main) => `| ID | ${main} | Status | Caveat |\n|-|-|-|-|\n${items}\n`,
};
const listOf = (layout, main, items) => containers[layout]?.(items.join(''), main) ?? `${items.join('')}\n`;
const fourOf = (ways) => fc.array(fc.constantFrom(...ways), { minLength: 4, maxLength: 4 });

describe('a remark stays with its task, and a task under its heading', () => {
  it.each(Object.entries(itemLayouts('title', 'ready')))('in %s', (layout, ways) => {
    const holds = (chosen, said) => {
      const items = chosen.map((way, index) => way(`X${index}`, said[index]));
      const phases = [items.slice(0, 2), items.slice(2)].map((each) => listOf(layout, 'title', each));
      const { tasks } = convert({
        tasks: `# Tasks\n\n## Phase 1\n\n${phases[0]}## Phase 2: production\n\n${phases[1]}`,
      });
      const [, ...sections] = tasks.split(/^## .*/m);
      expect(tasks.match(/^## .*/gm)).toEqual(['## Phase 1', '## Phase 2: production']);
      said.forEach((remark, index) => {
        const lines = sections[index >> 1].split('\n').filter((line) => !/^$|^\| (ID|---)/.test(line));
        const row = lines.findIndex((line) => line.startsWith(`| X${index} |`));
        const above = lines[row - 1]?.startsWith('|') ? '' : lines[row - 1];
        expect(`${above}${lines[row]}`, tasks).toContain(remark);
        expect(count(tasks, remark), tasks).toBe(1);
      });
      expectNoEmptyHeading(tasks);
    };
    fc.assert(fc.property(fourOf(ways), remarks, holds), options);
  });
});

describe('a remark stays with its criterion', () => {
  it.each(Object.entries(itemLayouts('check', 'pending')))('in %s', (layout, ways) => {
    const holds = (chosen, said) => {
      const items = chosen.map((way, index) => way(`X${index}`, said[index]));
      const { goal } = convert({ goal: `${head}\n## Acceptance\n\n${listOf(layout, 'check', items)}` });
      const [, ...criteria] = goal.split('\nstate:')[0].split('- id: ');
      said.forEach((remark, index) => {
        expect(criteria[index], goal).toContain(remark);
        expect(count(goal, remark), goal).toBe(1);
      });
      expectNoEmptyHeading(goal);
    };
    fc.assert(fc.property(fourOf(ways), remarks, holds), options);
  });
});

describe('a remark stays with its field', () => {
  const labels = ['Next action', 'Checkpoint', 'Scope', 'Authorization'];
  const keyOf = (label) => label.toLowerCase().replace(' ', '_');
  const layouts = {
    bullets: [
      (label, remark) => `- **${label} (${remark}):** Work\n`,
      (label, remark) => `- ${label}: Work <!-- ${remark} -->\n`,
      (label, remark) => `- ${label}: Work\n  - ${remark}\n`,
    ],
    headings: [
      (label, remark) => `\n## ${label} (${remark})\n\nWork\n`,
      (label, remark) => `\n## ${label}\n\n${remark}\n\n\`\`\`sh\nmake\n\`\`\`\n`,
    ],
    YAML: [
      (label, remark) => `${keyOf(label)}: Work # ${remark}\n`,
      (label, remark) => `# ${remark}\n${keyOf(label)}: Work\n`,
    ],
  };
  const records = {
    bullets: (fields) => `# Goal\n\n## Identity\n\n${head}\n## Progress\n\n${fields}`,
    headings: (fields) => head + fields,
    YAML: (fields) => `---\nid: g\nrevision: 1\nstate: active\n${fields}---\n\n## Objective\n\nShip it\n`,
  };

  it.each(Object.entries(layouts))('in %s', (layout, ways) => {
    const holds = (chosen, said) => {
      const { goal } = convert({ goal: records[layout](chosen.map((way, at) => way(labels[at], said[at])).join('')) });
      said.forEach((remark, index) => {
        const field = new RegExp(`^(#.*\n)*${keyOf(labels[index])}:.*(\n .*)*`, 'm');
        expect(field.exec(goal)[0], goal).toContain(remark);
        expect(count(goal, remark), goal).toBe(1);
      });
      expectNoEmptyHeading(goal);
    };
    fc.assert(fc.property(fourOf(ways), remarks, holds), options);
  });
});
