import axe from 'axe-core';
import { expect } from 'vitest';

export async function seriousViolations({ view }) {
  const frame = await (await view.locator('body').elementHandle()).ownerFrame();
  await frame.evaluate(`window.axe || (() => { ${axe.source} })(); undefined`);
  const { violations, passes } = await frame.evaluate(() => window.axe.run(document, { preload: false }));
  expect(passes.map(({ id }) => id)).toContain('color-contrast');
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
}
