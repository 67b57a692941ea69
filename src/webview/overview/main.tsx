import '../../../media/styles/overview.css';
import { render } from 'preact';
import { loadDrafts } from '../drafts';
import { firstData } from '../editor-api';
import { keepFocus } from '../focus';
import type { Card, OverviewUpdate } from '../protocol/overview';
import { listen, post } from './editor';
import { OverviewPage } from './page';

const root = document.body.appendChild(document.createElement('div'));
const cards = new Map<string, Card>();
let latest: OverviewUpdate = firstData();

function show(update: OverviewUpdate): void {
  latest = update;
  if (update.replaces) cards.clear();
  for (const goal of update.removed) cards.delete(goal);
  for (const card of update.cards) cards.set(card.goal, card);
  draw();
}

function draw(): void {
  const sorted = [...cards.values()].sort((a, b) => (a.order < b.order ? -1 : 1));
  render(<OverviewPage {...latest} cards={sorted} minute={Math.floor(Date.now() / 60_000)} />, root);
}

show(latest);
keepFocus(root);
listen(show);
void loadDrafts().then(draw);
setInterval(draw, 60_000);
// The editor shows the page once it has loaded. Asked for any sooner, the other goals would be drawn before that.
addEventListener('load', () => requestAnimationFrame(() => setTimeout(() => post({ type: 'ready' }))));
