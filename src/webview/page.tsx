import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { post, useSaved } from './host';
import { Revision } from './parts/buttons';
import { Icon } from './parts/marks';
import type { Selection } from './protocol/messages';
import type { GoalView } from './protocol/view';
import { Acceptance, Gaps } from './sections/acceptance';
import { Budget } from './sections/budget';
import { Details, Items, Overview, Problems, Wait } from './sections/facts';
import { Header } from './sections/header';
import { NoteBox } from './sections/note-box';
import { Gone, Notices } from './sections/notices';
import { Tasks } from './sections/tasks';
import { Timeline } from './sections/timeline';

const twoColumns = matchMedia('(min-width: 860px)');

function useWide(): boolean {
  const [wide, setWide] = useState(twoColumns.matches);
  useEffect(() => {
    const update = (): void => setWide(twoColumns.matches);
    update();
    twoColumns.addEventListener('change', update);
    return () => twoColumns.removeEventListener('change', update);
  }, []);
  return wide;
}

export function GoalPage({ view, gone }: { view: GoalView; gone: boolean }): VNode {
  const wide = useWide();
  const [selection, setSelection] = useSaved('selection');
  const select = (change: Partial<Selection>): void => {
    setSelection({ ...selection, ...change });
    post({ type: 'select', selection: { ...selection, ...change } });
  };

  // These move in the document, not by CSS, so that the keyboard follows the order on screen at either width.
  const standing = (
    <>
      <Wait wait={view.wait} />
      <Items title="Unknown outcomes" icon="question" items={view.uncertain} />
      <Items title="Obligations" icon="mail" items={view.obligations} />
      <Budget budget={view.budget} />
    </>
  );
  const problems = <Problems problems={view.problems} />;
  const reference = (
    <>
      {!view.damaged && problems}
      <Details view={view} />
    </>
  );

  return (
    <Revision.Provider value={view.revision}>
      <Header view={view} gone={gone} />
      <div class={`columns${wide ? ' wide' : ''}${gone ? ' last-seen' : ''}`}>
        <main>
          {gone ? <Gone id={view.id} /> : <Notices view={view} />}
          {view.damaged && problems}
          <Overview facts={view.overview} />
          <Acceptance acceptance={view.acceptance} />
          <Gaps view={view} />
          {!wide && standing}
          <Tasks tasks={view.tasks} wide={wide} selection={selection} select={select} />
          <Timeline timeline={view.timeline} selection={selection} select={select} />
          {!wide && reference}
        </main>
        {wide && (
          <aside aria-label="More about the goal">
            {standing}
            {reference}
          </aside>
        )}
      </div>
    </Revision.Provider>
  );
}

export function EmptyPage({ title, children }: { title: string; children: string }): VNode {
  return (
    <main class="gone">
      <Icon name="circle-slash" />
      <h1>{title}</h1>
      <p class="muted">{children}</p>
      <NoteBox offered={false} />
    </main>
  );
}
