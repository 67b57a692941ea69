import type { VNode } from 'preact';
import { taskLooks } from '../looks';
import { StepButton, StepButtons } from '../parts/buttons';
import { Mark } from '../parts/marks';
import { Menu } from '../parts/menu';
import { Pager } from '../parts/pager';
import { Section } from '../parts/section';
import { Facts, LineLink, Text } from '../parts/text';
import { UnreadList } from '../parts/unread';
import type { Selection } from '../protocol/messages';
import type { GoalView, TaskView } from '../protocol/view';
import { DependencyPicture } from './dependency-picture';

/** A list this short is read at a glance, with no filter. */
const shortList = 8;

function Task({ task }: { task: TaskView }): VNode {
  const look = taskLooks[task.status];
  return (
    <li class="row">
      <Mark look={look} />
      <div class="row-body">
        <span class="status muted" aria-hidden="true">
          {look.label}
        </span>
        <p>
          <LineLink class="line id" location={task.location}>
            {task.id}
          </LineLink>{' '}
          <Text text={task.title} />
        </p>
        <Facts facts={task.facts} layout="inline" />
        <StepButtons buttons={task.statusButtons} subject={task.id} />
      </div>
      <Menu label={`Actions for ${task.id}`} groups={[task.buttons]} />
    </li>
  );
}

interface TasksProps extends Pick<GoalView, 'tasks'> {
  wide: boolean;
  selection: Selection;
  select(change: Partial<Selection>): void;
}

export function Tasks({ tasks, wide, selection: { openTasksOnly }, select }: TasksProps): VNode {
  const { all, progress, unread, items, elsewhere, add } = tasks;
  return (
    <Section title="Tasks" summary={progress} tools={add && <StepButton button={add} />}>
      {elsewhere && (
        <p>
          Kept in another system: <Text text={elsewhere} />
        </p>
      )}
      {(all > shortList || openTasksOnly) && (
        <div class="filters">
          <label>
            <input
              type="checkbox"
              checked={openTasksOnly}
              onChange={() => select({ openTasksOnly: !openTasksOnly, taskPage: 0 })}
            />
            Hide finished
          </label>
          <Pager paging={tasks} noun="tasks" go={(taskPage) => select({ taskPage })} />
        </div>
      )}
      {items.length === 0 && !elsewhere && !unread && (
        <p class="muted">{all > 0 ? 'Every task is finished.' : 'No tasks.'}</p>
      )}
      <ul class="box">
        {unread && <UnreadList noun="tasks" location={unread} />}
        {items.map((task) => (
          <Task key={task.index} task={task} />
        ))}
      </ul>
      <DependencyPicture tasks={tasks} wide={wide} />
    </Section>
  );
}
