import type { VNode } from 'preact';
import { post } from '../host';
import { type Look, stateLooks } from '../looks';
import { StepButton } from '../parts/buttons';
import { Badge } from '../parts/marks';
import { Menu, type MenuItem } from '../parts/menu';
import { LineLink } from '../parts/text';
import type { GoalView } from '../protocol/view';

const goneLook: Look = { label: 'Gone', icon: 'circle-slash', tone: 'plain' };

export function Header({ view, gone }: { view: GoalView; gone: boolean }): VNode {
  const { likely, hold, menu } = view.header;
  const extras: MenuItem[] = [
    { label: 'Copy Resume Prompt', icon: 'copy', choose: () => post({ type: 'copyResumePrompt' }) },
    ...view.files.map(({ name, location }) => ({
      label: `Open ${name}`,
      icon: 'go-to-file',
      choose: () => post({ type: 'open', location }),
    })),
  ];
  return (
    <header>
      <div class="identity">
        <h1 title={view.title || view.id}>{view.id}</h1>
        <span aria-live="polite">
          <LineLink class="bare" location={view.state.location}>
            <Badge look={gone ? goneLook : stateLooks[view.state.name]} variant="state" />
          </LineLink>
        </span>
        {view.revision !== null && <span class="revision muted">revision {view.revision}</span>}
      </div>
      <div class="buttons" hidden={gone}>
        {likely && <StepButton button={likely} variant="primary" />}
        {hold && (
          <StepButton button={hold} variant={likely || view.attention[0]?.buttons.length ? 'secondary' : 'primary'} />
        )}
        <Menu label="More actions" groups={menu} extras={extras} />
      </div>
    </header>
  );
}
