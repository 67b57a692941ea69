import './no-eval';
import '../../media/styles/panel.css';
import { render, type VNode } from 'preact';
import { loadDrafts } from './drafts';
import { firstData } from './editor-api';
import { keepFocus } from './focus';
import { connect, save, saved } from './host';
import { EmptyPage, GoalPage } from './page';
import type { ToWebview } from './protocol/messages';
import type { GoalView } from './protocol/view';
import { goneAdvice } from './sections/notices';

/** A folder may be missing for a moment only, as during a checkout, so its page stays up under a notice. */
let lastView: GoalView | undefined;

function pageFor(message: ToWebview | undefined): VNode {
  if (message?.type === 'goal') return <GoalPage view={(lastView = message.view)} gone={false} />;
  if (message?.type !== 'gone') {
    return (
      <EmptyPage title="This goal cannot be shown">Its files are untouched. Open its GOAL.md to read it.</EmptyPage>
    );
  }
  if (lastView) return <GoalPage view={lastView} gone />;
  return <EmptyPage title={`${message.name} is no longer here`}>{goneAdvice}</EmptyPage>;
}

const root = document.body.appendChild(document.createElement('div'));
let restored = false;

function show(message: ToWebview | undefined): void {
  render(pageFor(message), root);
  if (restored || message?.type !== 'goal') return;
  restored = true;
  scrollTo(0, saved.scroll);
  addEventListener('scrollend', () => save({ scroll: scrollY }));
}

save({ folder: firstData() });
keepFocus(root);
const drafts = loadDrafts();
connect((message) => void drafts.then(() => show(message)));
